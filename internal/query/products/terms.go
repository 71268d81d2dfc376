package products

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/textproc"
)

// titleTerm is a word or a number of a title. "S24+ 1,5L" has five: s, 24, plus, 1.5 and l.
type titleTerm struct {
	text     string
	code     string // the model code of which it is a part, or ""
	label    string // of a number: the letters before it in its word, as in W32
	endsWord bool
	unit     string // of a number: the word after it, or ""
	option   string // the attribute that it comes from, or ""
}

func (t *titleTerm) isNumber() bool { return t.text != "" && isDigit(rune(t.text[0])) }

func (t *titleTerm) equals(u *titleTerm) bool {
	return t.text == u.text && (t.label == u.label || t.label == "" || u.label == "")
}

// isLargerUnitFor reports whether t is the amount u in a unit a thousand times as large.
func (t *titleTerm) isLargerUnitFor(u *titleTerm) bool {
	if t.unit == u.unit || !t.measures(u) {
		return false
	}
	ours, _ := strconv.ParseFloat(t.text+"e3", 64) // Only numbers have units.
	theirs, _ := strconv.ParseFloat(u.text, 64)
	return ours == theirs
}

// isAbout reports whether one number may be the other, rounded: 14 and 14.2.
func (t *titleTerm) isAbout(u *titleTerm) bool {
	const tolerance = 0.06
	ours, _ := strconv.ParseFloat(t.text, 64)
	theirs, _ := strconv.ParseFloat(u.text, 64)
	return math.Abs(ours-theirs) < tolerance*ours
}

// measures reports whether two terms are amounts of one kind. Short units that end alike, such as GB
// and TB or g and kg, differ only in their prefix.
func (t *titleTerm) measures(u *titleTerm) bool {
	const longest = 2 // letters
	if t.unit == "" || u.unit == "" {
		return false
	}
	ours, theirs := []rune(t.unit), []rune(u.unit)
	return t.unit == u.unit || max(len(ours), len(theirs)) <= longest && ours[len(ours)-1] == theirs[len(theirs)-1]
}

var (
	thousands   = regexp.MustCompile(`\b([1-9]\d{0,2})[.,](\d{3})(\D|$)`)
	comma       = regexp.MustCompile(`(\d),(\d)`)
	plus        = regexp.MustCompile(`([\pL\d])\+([^\pL\d]|$)`)
	inchSign    = regexp.MustCompile(`(\d)["”]`)
	termPattern = regexp.MustCompile(`\d+(\.\d+)?|[\pL\pM]+`)
)

// inch is how we spell the sign ".
const inch = "inch"

// respell removes the differences of case, accents and notation, and puts spaces into scripts that have none.
func respell(text string) string {
	var b strings.Builder
	for _, r := range norm.NFD.String(textproc.Fold(text)) {
		if textproc.IsUnspaced(r) && !unicode.IsDigit(r) {
			b.WriteString(" " + string(r) + " ")
		} else if unicode.IsDigit(r) {
			b.WriteRune(asciiDigit(r))
		} else if isAccent := '\u0300' <= r && r <= '\u036f'; !isAccent && r != '\'' && r != '’' {
			b.WriteRune(r)
		}
	}
	text = comma.ReplaceAllString(thousands.ReplaceAllString(b.String(), "$1$2$3"), "$1.$2")
	return inchSign.ReplaceAllString(plus.ReplaceAllString(text, "$1 plus $2"), "$1 "+inch+" ")
}

func isBreak(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;:()[]|+&", r) }

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// tokensOf splits a text, and strips the punctuation inside its tokens: LC-70 and LC70 are one.
func tokensOf(text string) (tokens []string) {
	for word := range strings.FieldsFuncSeq(textproc.Fold(text), isBreak) {
		if token := keep(word, isLetterOrDigit); token != "" {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

func termsOf(text string) (terms []titleTerm) {
	for word := range strings.FieldsFuncSeq(respell(text), isBreak) {
		code := keep(word, isLetterOrDigit)
		if !isCode(code) {
			code = ""
		}
		pieces := termPattern.FindAllString(word, -1)
		for i, p := range pieces {
			if strings.Contains(p, ".") {
				p = strings.TrimSuffix(strings.TrimRight(p, "0"), ".")
			}
			t := titleTerm{text: p, code: code, endsWord: i == len(pieces)-1}
			if i > 0 && t.isNumber() && code == "" {
				t.label = pieces[i-1]
			}
			terms = append(terms, t)
		}
	}
	for i := 1; i < len(terms); i++ {
		number, word := &terms[i-1], terms[i]
		isModel := number.code != "" || number.endsWord && number.label != "" // as in S9 FE
		if number.isNumber() && !isModel && !word.isNumber() && word.code == "" {
			number.unit = word.text
		}
	}
	return terms
}

// wordsIn returns the terms with each code in one piece.
func wordsIn(terms []titleTerm) (words []string) {
	for _, t := range terms {
		if t.code != "" {
			t.text = t.code
		}
		words = append(words, t.text)
	}
	return slices.Compact(words)
}
