package pdf

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// A PDF holds Arabic and Hebrew as they are seen. PDFium reorders them piece by piece, which scrambles ligatures,
// numbers and mixed lines. So such a line is sorted by place, and the reordering of Unicode's UAX #9 is undone.

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}

func isRTL(g glyph) bool {
	const firstRTL = 0x590
	return g.first >= firstRTL && (classOf(g.first) == bidi.R || classOf(g.first) == bidi.AL)
}

func mostlyRTL(glyphs []glyph) bool {
	votes := 0
	for _, g := range glyphs {
		if isRTL(g) {
			votes += 2 // Latin names are commoner in Arabic than the reverse.
		} else if unicode.IsLetter(g.first) {
			votes--
		}
	}
	return votes > 0
}

// leftToRight sorts a line's glyphs, gives each vowel sign to its letter, and finds the spaces anew.
func leftToRight(glyphs []glyph) []glyph {
	var letters, marks []glyph
	for _, g := range glyphs {
		if isRTL(g) {
			g.text = ligature(g.text)
		}
		if strings.TrimFunc(g.text, isMark) == "" {
			marks = append(marks, g)
		} else {
			letters = append(letters, g)
		}
	}
	slices.SortStableFunc(letters, func(a, b glyph) int { return cmp.Compare(a.centre(), b.centre()) })
	for _, mark := range marks {
		i, _ := slices.BinarySearchFunc(letters, mark.centre(), func(g glyph, x float64) int { return cmp.Compare(g.right, x) })
		if letter := &letters[min(i, len(letters)-1)]; len(letter.text) < maxLigature {
			letter.text += mark.text
		}
	}
	// A narrow gap is a space only if PDFium found one at a letter, and the gap on its other side is narrower.
	gaps, isSpace := make([]float64, len(letters)+1), make([]bool, len(letters)+1)
	for i := 1; i < len(letters); i++ {
		gaps[i] = (letters[i].left - letters[i-1].right) / letters[i].size
	}
	for i, g := range letters {
		if g.afterSpace && gaps[i] > gaps[i+1] {
			isSpace[i] = true
		} else if g.afterSpace {
			isSpace[i+1] = true
		}
		letters[i].afterSpace = gaps[i] > 0.24 || gaps[i] > 0.1 && isSpace[i]
	}
	return letters
}

func isMark(r rune) bool { return unicode.Is(unicode.Mn, r) }

// encodedLigatures holds the letters of each Arabic ligature that Unicode has a character for.
var encodedLigatures = sync.OnceValue(func() map[string]bool {
	all := map[string]bool{}
	for _, block := range [][2]rune{{0xfbea, 0xfdfb}, {0xfef5, 0xfefc}} {
		for r := block[0]; r <= block[1]; r++ {
			all[norm.NFKC.String(string(r))] = true
		}
	}
	return all
})

// ligature returns the letters of one glyph in reading order. PDFium has reversed them along with the line, unless
// the file gave them as one character.
func ligature(text string) string {
	letters := []rune(text)
	slices.Reverse(letters)
	if encodedLigatures()[text] && !encodedLigatures()[string(letters)] || isMark(letters[0]) {
		return text
	}
	return string(letters)
}

// inReadingOrder reorders the parts of a line, which are given from left to right.
func inReadingOrder(parts []string, isRTL bool) []string {
	classes := make([]bidi.Class, len(parts))
	for i, part := range parts {
		classes[i] = classOf(firstRune(part))
	}
	is := func(wanted ...bidi.Class) func(int) bool {
		return func(i int) bool { return i >= 0 && i < len(classes) && slices.Contains(wanted, classes[i]) }
	}
	rtl, ltr, digit := is(bidi.R, bidi.AL), is(bidi.L), is(bidi.EN, bidi.AN)
	isArabic := slices.Contains(classes, bidi.AL) // There a sign such as % is no part of its number.
	number := func(i int) bool {
		return digit(i) || is(bidi.CS, bidi.ES)(i) && digit(i-1) && digit(i+1) || !isArabic && is(bidi.ET)(i) && (digit(i-1) || digit(i+1))
	}
	// Each part gets its embedding level: odd ones run from right to left.
	levels := make([]int, len(parts))
	raise := func(level int, starts, goesOn, stops func(int) bool) {
		for i := 0; i < len(parts); i++ {
			if !starts(i) {
				continue
			}
			last := i
			for j := i; j < len(parts) && !stops(j); j++ {
				if goesOn(j) {
					last = j
				}
			}
			for ; i < last; i++ {
				levels[i] = level
			}
			levels[i] = level
		}
	}
	if isRTL {
		for i := range levels {
			levels[i] = 1
		}
		raise(2, ltr, func(i int) bool { return ltr(i) || number(i) }, rtl)
	} else {
		raise(1, rtl, rtl, ltr)
	}
	for i := range levels {
		if levels[i] == 1 && number(i) {
			levels[i] = 2
		}
	}
	for level := 2; level > 0; level-- {
		for start, i := 0, 0; i <= len(parts); i++ {
			if i == len(parts) || levels[i] < level {
				slices.Reverse(parts[start:i])
				start = i + 1
			}
		}
	}
	faceBrackets(parts)
	return parts
}

// faceBrackets turns each bracket towards the word that it touches. Some writers give its shape and some its meaning.
func faceBrackets(parts []string) {
	isWord := func(i int) bool {
		return i >= 0 && i < len(parts) && unicode.In(firstRune(parts[i]), unicode.L, unicode.N)
	}
	for i, part := range parts {
		for _, pair := range [][2]string{{"(", ")"}, {"[", "]"}, {"«", "»"}} {
			switch {
			case part != pair[0] && part != pair[1]:
			case isWord(i+1) && !isWord(i-1):
				parts[i] = pair[0]
			case isWord(i-1) && !isWord(i+1):
				parts[i] = pair[1]
			}
		}
	}
}
