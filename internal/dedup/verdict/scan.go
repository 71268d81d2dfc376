package verdict

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thresh/thresh/textproc"
)

// Where a token ends, and of which class it is.

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' || r == utf8.RuneError
}

// isFraction reports whether a point begins a number, as in .05.
func isFraction(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	return at+1 < len(text) && unicode.IsDigit(rune(text[at+1])) && (at == 0 || unicode.IsSpace(before) || isSymbol(before))
}

// endOfWord keeps apostrophes within a word, and separators within a number.
func endOfWord(text string, at int) int {
	last, size := utf8.DecodeRuneInString(text[at:])
	isSingle := textproc.IsUnspaced(last)
	for at += size; at < len(text); at += size {
		if c := text[at] | 0x20; 'a' <= c && c <= 'z' && last < utf8.RuneSelf { // the usual case, quickly
			last, size = rune(c), 1
			continue
		}
		var r rune
		r, size = utf8.DecodeRuneInString(text[at:])
		next, _ := utf8.DecodeRuneInString(text[at+size:])
		switch {
		case unicode.In(r, unicode.Mark, unicode.Cf):
			continue
		case isSingle, textproc.IsUnspaced(r), unicode.Is(unicode.No, r) != unicode.Is(unicode.No, last): // 10⁶ is not 106
			return at
		case isWordPart(r):
		case strings.ContainsRune(".,:·", r) && unicode.IsDigit(last) && unicode.IsDigit(next):
		case (r == '\'' || r == '’') && unicode.IsLetter(last) && unicode.IsLetter(next):
		default:
			return at
		}
		last = r
	}
	return at
}

func classOfWord(text string, isInside bool) class {
	first, _ := utf8.DecodeRuneInString(text)
	lower := strings.ToLower(text)
	switch {
	case unicode.IsNumber(first), first == '.', numberWords[lower]:
		return number
	case negations[lower], strings.HasSuffix(lower, "n't"), strings.HasSuffix(lower, "n’t"):
		return negation
	case textproc.IsUnspaced(first):
		return character
	case isIdentifier(text):
		return identifier
	case unicode.Is(unicode.Lo, first):
		return caseless
	case isInside && unicode.IsUpper(first):
		return properName
	}
	return word
}

func isIdentifier(text string) bool {
	var last rune
	for _, r := range text {
		if r == '_' || unicode.IsDigit(r) || unicode.IsLower(last) && unicode.IsUpper(r) {
			return true
		}
		last = r
	}
	return false
}

// isOperator tells a symbol from a sentence's punctuation. A dash or an exclamation mark is one only
// before what it negates.
func isOperator(text string, at int, r rune, isCode bool) bool {
	before := ' '
	if at > 0 {
		before, _ = utf8.DecodeLastRuneInString(text[:at])
	}
	next, _ := utf8.DecodeRuneInString(text[at+utf8.RuneLen(r):])
	switch r {
	case '-':
		isDecrement := next == '-' && isWordPart(before) && len(text) == at+2
		operand, _ := utf8.DecodeRuneInString(strings.TrimLeft(text[at+utf8.RuneLen(r):], " "))
		return isCode || isDecrement || unicode.IsDigit(operand)
	case '!':
		return isCode || next == '=' || !isWordPart(before) && unicode.IsLetter(next)
	}
	return isSymbol(r)
}

func isSymbol(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.IndexByte(`+<=>|~$*/%&#@^\`, byte(r)) >= 0
	}
	return unicode.In(r, unicode.Sm, unicode.Sc) || strings.ContainsRune("‰✓✔✗✘", r)
}

func endOfOperator(text string, at int) int {
	_, size := utf8.DecodeRuneInString(text[at:])
	rest := strings.TrimLeftFunc(text[at+size:], func(r rune) bool { return isSymbol(r) || r == '-' && text[at] == '-' })
	return len(text) - len(rest)
}

func endsSentence(r rune, rest string) bool {
	return strings.ContainsRune("。！？", r) || strings.ContainsRune(".?!؟।", r) && (rest == "" || rest[0] <= ' ')
}
