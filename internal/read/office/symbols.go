package office

import (
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// A symbol font draws its own sign for each of 256 codes: "m" in Symbol is µ. A file holds the code as a
// character of Windows-1252, or in the private use area from U+F000 (ECMA-376 part 1, section 17.3.3.30).
const privateCodes = 0xF000

// symbolFonts has the signs of each font, by the code that a stretch of them starts at. Of the picture
// fonts it has those that say something in a text: ticks, boxes, arrows, faces and numbers.
var symbolFonts = map[string]map[rune]rune{
	"symbol": signs(map[rune]string{
		0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?",
		0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
		0x60: "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
		0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵",
		0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
		0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
		0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
	}),
	"wingdings": signs(map[rune]string{
		0x28: "☎✆✉", 0x43: "👍👎☜☞", 0x4A: "☺😐☹", 0x4E: "☠", 0x6C: "●○■☐☐☐☐⬧⧫◆❖⬥☒",
		0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x9E: "·•▪○○○◉◎○▪☐", 0xAB: "★", 0xD8: "➢",
		0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳", 0xFB: "✗✓☒☑",
	}),
	"wingdings 2": signs(map[rune]string{0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0xA3: "☐"}),
	"wingdings 3": signs(map[rune]string{0x70: "▲▼△▽◀▶"}),
	"webdings":    signs(map[rune]string{0x61: "✓", 0x72: "✗"}),
}

func signs(stretches map[rune]string) map[rune]rune {
	byCode := map[rune]rune{' ': ' ', '\t': '\t', '\n': '\n'}
	for first, stretch := range stretches {
		for i, sign := range []rune(stretch) {
			byCode[first+rune(i)] = sign
		}
	}
	return byCode
}

// inFont returns what a text shows in a font. Pictures that only decorate are left out.
func inFont(font, text string) string {
	byCode := symbolFonts[strings.ToLower(font)]
	if byCode == nil {
		return text
	}
	return strings.Map(func(r rune) rune {
		code := r
		if b, ok := charmap.Windows1252.EncodeRune(r); ok {
			code = rune(b)
		} else if code -= privateCodes; code < 0 || code > 0xFF {
			return r // Another font draws it.
		}
		if sign, ok := byCode[code]; ok {
			return sign
		}
		return -1
	}, text)
}
