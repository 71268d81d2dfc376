package verdict

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/textproc"
)

// isRespelled reports whether an edit changes only spacing, hyphens, accents, or the way in which a
// number or symbol is written. A word that a wrong charset has garbled may have been any.
func isRespelled(e edit) bool {
	if e.words() > shortLine {
		return false
	}
	if e.words() <= phrase && (isGarbled(e.a) || isGarbled(e.b)) {
		return true
	}
	isOtherBracket := e.isSwap() && e.words() == 0
	return !isOtherCase(e) && !isOtherBracket && squash(e.a.tokens()) == squash(e.b.tokens())
}

func isGarbled(s stretch) bool {
	text := quote(s.tokens())
	return strings.ContainsAny(text, "\ufffdÂÃâ") && garbled.MatchString(text)
}

// isOtherCase reports whether an edit changes only the case of a token. Where that means nothing, there is no edit.
func isOtherCase(e edit) bool {
	return e.a.len() == 1 && e.b.len() == 1 && strings.EqualFold(e.a.tokens()[0].text, e.b.tokens()[0].text)
}

var (
	garbled   = regexp.MustCompile(`\x{FFFD}|[ÂÃâ](?:$| ?[^\pL\s\d])`)
	thousands = regexp.MustCompile(`(\d)[, ](\d{3})\b`)
)

// squash joins tokens into the form that all their spellings share.
func squash(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		switch {
		case t.class == bracket:
			continue
		case i > 0 && t.spaced && t.class == number && tokens[i-1].class == number:
			text.WriteByte(' ')
		}
		if t.text[0] == '.' {
			text.WriteByte('0')
		}
		text.WriteString(t.text)
	}
	plain := textproc.Fold(text.String())
	if hasDigit(plain) {
		plain = thousands.ReplaceAllString(plain, "$1$2")
	}
	return strings.Map(withoutLatinAccent, norm.NFD.String(spellings.Replace(plain)))
}

// withoutLatinAccent leaves the marks of other scripts, which make other words.
func withoutLatinAccent(r rune) rune {
	if '\u0300' <= r && r <= '\u036f' {
		return -1
	}
	return r
}

// isTypo reports whether an edit is a stray letter, or a slip in an ordinary word. Words of under five
// letters are too often each other's neighbours.
func isTypo(e edit) bool {
	const shortest = 5
	if e.has(character, negation, number, identifier, operator, bracket) || e.words() > 2 {
		return false
	}
	letters := max(utf8.RuneCountInString(squash(e.a.tokens())), utf8.RuneCountInString(squash(e.b.tokens())))
	return letters >= shortest && isSlip(e) || letters == 1 && !e.isSwap() && e.has(word)
}

// isSlip reports whether an edit changes one letter but the first, or lets two change places.
func isSlip(e edit) bool {
	a, b := []rune(squash(e.a.tokens())), []rune(squash(e.b.tokens()))
	if min(len(a), len(b)) < 2 || a[0] != b[0] {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	isOtherDigit := len(a) == 1 && len(b) == 1 && unicode.IsDigit(a[0]) && unicode.IsDigit(b[0])
	return max(len(a), len(b)) == 1 && !isOtherDigit || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
