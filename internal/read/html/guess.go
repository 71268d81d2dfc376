package html

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/saintfish/chardet"
)

const western = "windows-1252"

// These were chosen on the Debian handbook's translations, saved in their legacy encodings.
const (
	minEvidence = 6  // characters beyond ASCII; with fewer, a text is Western
	minLead     = 10 // in chardet's confidence, from 0 to 100, of another Latin encoding over the Western one
	nearby      = 24 // bytes on either side of an accented letter that show its language
	sampleSize  = 4096
)

// The encodings that chardet knows. Of two that are equally likely, the earlier is taken.
var (
	latinCharsets = []string{western, "windows-1250", "iso-8859-2", "windows-1254"}
	otherCharsets = []string{
		"windows-1251", "gb18030", "shift_jis", "euc-kr", "euc-jp", "big5", "koi8-r", "iso-8859-7", "windows-1253",
		"windows-1256", "windows-1255", "iso-8859-8", "iso-8859-6", "iso-8859-5",
	}
)

// GuessCharset names the encoding of a page or text that declares none. It is UTF-8 if most of what
// is not ASCII reads as that, and Windows-1252 unless the frequencies of its letters clearly say otherwise.
func GuessCharset(body []byte) string {
	if utf8.Valid(body) {
		if isISO2022JP(body) {
			return "iso-2022-jp"
		}
		return "utf-8"
	}
	valid, invalid := countSequences(body)
	if valid >= invalid {
		return "utf-8"
	}
	if valid+invalid < minEvidence {
		return western
	}
	sample := sampleNonASCII(body, nearby)
	if isOtherScript(sample) {
		// A reach of two keeps a character whole whose second byte looks like ASCII.
		return likeliest(confidences(sampleNonASCII(body, 2)), otherCharsets)
	}
	if hasSignsInWords(sample) {
		return centralCharset(sample)
	}
	confidence := confidences(sample)
	confidence[western] += minLead
	return likeliest(confidence, latinCharsets)
}

// isISO2022JP looks for the escape that switches to kanji, in a text of seven bits (RFC 1468).
func isISO2022JP(body []byte) bool {
	return bytes.Contains(body, []byte("\x1b$B")) && utf8.RuneCount(body) == len(body)
}

// countSequences counts the characters beyond ASCII that are valid UTF-8, and the bytes that are not.
func countSequences(body []byte) (valid, invalid int) {
	for len(body) > 0 {
		r, size := utf8.DecodeRune(body)
		if size > 1 {
			valid++
		} else if r == utf8.RuneError {
			invalid++
		}
		body = body[size:]
	}
	return valid, invalid
}

// sampleNonASCII returns the bytes beyond ASCII, each with the text around it up to the next tag.
// The rest is markup and often English, which would drown them.
func sampleNonASCII(body []byte, reach int) []byte {
	var sample []byte
	taken := 0 // The bytes before this one are in the sample, or were passed over.
	for i := 0; i < len(body) && len(sample) < sampleSize; i++ {
		if body[i] < utf8.RuneSelf {
			continue
		}
		before := body[max(taken, i-reach):i]
		before = before[bytes.LastIndexByte(before, '>')+1:]
		if i-len(before) > taken {
			sample = append(sample, ' ')
		}
		after, _, _ := bytes.Cut(body[i:min(len(body), i+reach)], []byte("<"))
		sample = append(append(sample, before...), after...)
		taken = i + len(after)
		i = taken - 1
	}
	return sample
}

// isOtherScript reports whether many bytes beyond ASCII stand close to three more. Accents are further
// apart, and a rule or a row of bullets repeats one byte.
func isOtherScript(sample []byte) bool {
	var places []int
	for i, c := range sample {
		if c >= utf8.RuneSelf {
			places = append(places, i)
		}
	}
	const run, within = 4, 5
	crowded := 0
	for i := run - 1; i < len(places); i++ {
		if places[i]-places[i-run+1] < within && sample[places[i]] != sample[places[i-1]] {
			crowded++
		}
	}
	return 4*crowded > len(places)
}

// hasSignsInWords reports whether Windows-1252 would put signs amid words, as it makes "by³a" of "była".
func hasSignsInWords(sample []byte) bool {
	const centralLetters = "\xa3\xa5\xaf\xb1\xb3\xb6\xb9\xbc\xbe\xbf"
	isASCIILetter := func(c byte) bool { return c < utf8.RuneSelf && unicode.IsLetter(rune(c)) }
	signs, all := 0, 0
	for i := 1; i+1 < len(sample); i++ {
		if sample[i] >= utf8.RuneSelf {
			all++
		}
		if strings.IndexByte(centralLetters, sample[i]) >= 0 && isASCIILetter(sample[i-1]) && isASCIILetter(sample[i+1]) {
			signs++
		}
	}
	return signs > 1 && 20*signs > all
}

// centralCharset tells the two Central European encodings apart. Where Windows has the letters ś, š
// and ž, ISO has control characters, and where ISO has ą and ś, Windows has ± and ¶.
func centralCharset(sample []byte) string {
	windows, iso := 0, 0
	for _, c := range sample {
		switch c {
		case 0x9a, 0x9c, 0x9e, 0x9f:
			windows++
		case 0xb1, 0xb6:
			iso++
		}
	}
	if windows > iso {
		return "windows-1250"
	}
	return "iso-8859-2"
}

// confidences returns how well a sample's letter frequencies fit each encoding, by its standard name.
func confidences(sample []byte) map[string]int {
	results, _ := chardet.NewTextDetector().DetectAll(sample) // Its only error is that nothing fits.
	confidence := map[string]int{}
	for _, result := range results {
		name := encodingName(strings.Replace(result.Charset, "GB-", "GB", 1))
		confidence[name] = max(confidence[name], result.Confidence)
	}
	return confidence
}

// likeliest returns the candidate that fits best, or the Western encoding if none fits.
func likeliest(confidence map[string]int, candidates []string) string {
	best := western
	highest := 0
	for _, name := range candidates {
		if confidence[name] > highest {
			best = name
			highest = confidence[name]
		}
	}
	return best
}
