package verdict

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/internal/model/ascii"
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
	return !isOtherCase(e) && !isOtherBracket && e.a.squash() == e.b.squash()
}

func isGarbled(s stretch) bool {
	if !slices.ContainsFunc(s.tokens(), func(t token) bool { return !ascii.Is(s.text.textOf(t)) }) {
		return false
	}
	text := s.quote()
	return strings.ContainsAny(text, "\ufffdÂÃâ") && garbled.MatchString(text)
}

// isOtherCase reports whether an edit changes only the case of a token. Where that means nothing, there is no edit.
func isOtherCase(e edit) bool {
	return e.a.len() == 1 && e.b.len() == 1 && strings.EqualFold(e.a.first(), e.b.first())
}

var (
	garbled   = regexp.MustCompile(`\x{FFFD}|[ÂÃâ](?:$| ?[^\pL\s\d])`)
	thousands = regexp.MustCompile(`(\d)[, ](\d{3})\b`)
)

// squash joins tokens into the form that all their spellings share.
func (t *tokenized) squash(tokens []token) string {
	text := make([]byte, 0, 64)
	for i, token := range tokens {
		switch {
		case token.class == bracket:
			continue
		case i > 0 && token.spaced && token.class == number && tokens[i-1].class == number:
			text = append(text, ' ')
		}
		if t.source[token.from] == '.' {
			text = append(text, '0')
		}
		text = ascii.AppendLower(text, t.textOf(token))
	}
	plain := string(text)
	if !ascii.Is(plain) {
		plain = textproc.Fold(plain)
	}
	if strings.Contains(plain, ",") || strings.Contains(plain, " ") {
		plain = thousands.ReplaceAllString(plain, "$1$2")
	}
	if plain = spellings.Replace(plain); ascii.Is(plain) {
		return plain
	}
	return strings.Map(withoutLatinAccent, norm.NFD.String(plain))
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
	letters := max(utf8.RuneCountInString(e.a.squash()), utf8.RuneCountInString(e.b.squash()))
	return letters >= shortest && isSlip(e) || letters == 1 && !e.isSwap() && e.has(word)
}

// isSlip reports whether an edit changes one letter but the first, or lets two change places.
func isSlip(e edit) bool {
	a, b := []rune(e.a.squash()), []rune(e.b.squash())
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
