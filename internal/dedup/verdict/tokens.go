package verdict

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/internal/model/ascii"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/textproc"
)

// The gates compare stems. To tell what differs, a text is cut anew into tokens that keep what stems
// give up: symbols, signs, whole numbers and identifiers, and the case of those.

// class is the sort of thing that a token says.
type class uint8

const (
	word       class = iota
	caseless         // a word of a script without capitals
	character        // of a script without spaces
	properName       // a capitalized word inside a sentence
	negation
	number     // in digits or in words, also with its unit, as in 350MB
	identifier // KEY_Eth, wxSize, x86
	operator   // a run of symbols
	bracket
)

// token has no pointer, so the garbage collector need not read a text's tokens.
type token struct {
	from, to int32 // in [tokenized.source]
	line     int32 // its place in [tokenized.lines]
	class    class
	spaced   bool // something stands between it and the token before
}

// line is a sentence, or what a line break or a block's end has cut off.
type line struct {
	from, to   int // tokens
	block      int
	hash       uint64
	isQuestion bool
	isAlone    bool // line breaks or the block's ends are on both sides of it
}

// tokenized is some blocks in tokens.
type tokenized struct {
	source string
	tokens []token
	keys   []uint64 // by token: equal for those that differ at most in a case that means nothing
	lines  []line
}

func (t *tokenized) whole() stretch { return stretch{t, 0, len(t.tokens)} }

func (t *tokenized) textOf(token token) string { return t.source[token.from:token.to] }

func tokenize(blocks ...document.Block) *tokenized {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	t := &s.tokenized
	*t = tokenized{tokens: t.tokens[:0], keys: t.keys[:0], lines: t.lines[:0]}
	s.text = s.text[:0]
	for i, b := range blocks {
		isCode := b.Kind == document.Code
		text := b.Text
		if !isCode {
			text = withoutMarkup(text)
		}
		if !ascii.Is(text) {
			text = norm.NFC.String(text)
		}
		for row := range strings.Lines(text) {
			first := len(t.lines)
			t.addRow(row, len(s.text), i, isCode)
			s.text = append(s.text, row...)
			if len(t.lines) == first+1 {
				t.lines[first].isAlone = true
			}
		}
	}
	return &tokenized{source: string(s.text), tokens: slices.Clone(t.tokens), keys: slices.Clone(t.keys), lines: slices.Clone(t.lines)}
}

var lostLetter = regexp.MustCompile(`\?(\d)`) // as a charset that lacks it leaves it

// hasLostLetter spares the expression, since most question marks end a question.
func hasLostLetter(text string) bool {
	for found := true; found; {
		if _, text, found = strings.Cut(text, "?"); text != "" && traitsOf[text[0]] == digit {
			return true
		}
	}
	return false
}

var inlineTag = regexp.MustCompile(`(?i)</?(?:su[bp]|inf|[biu]|em|strong|span|br|p) ?/?>`)

// withoutMarkup removes the tags and entities that have leaked into a text, and spells dashes and symbols one way.
func withoutMarkup(text string) string {
	if strings.Contains(text, "</") {
		text = inlineTag.ReplaceAllString(text, "")
	}
	if hasLostLetter(text) {
		text = lostLetter.ReplaceAllString(text, "\ufffd$1")
	}
	if text = html.UnescapeString(text); !ascii.Is(text) {
		text = dashes.Replace(text)
	}
	return longSymbols.Replace(text)
}

// addRow adds the tokens of a row, which starts at an offset in the source.
func (t *tokenized) addRow(row string, offset, block int, isCode bool) {
	start := len(t.tokens)
	endLine := func(isQuestion bool) {
		if len(t.tokens) > start {
			t.lines = append(t.lines, line{from: start, to: len(t.tokens), block: block, hash: hashOf(t.keys[start:]), isQuestion: isQuestion})
		}
		start = len(t.tokens)
	}
	for at, lastEnd := 0, -1; at < len(row); {
		if traitsOf[row[at]] == ignored {
			at++
			continue
		}
		isInside := len(t.tokens) > start
		size, c, key := plainWord(row[at:], isInside, isCode)
		end := at + size
		if size == 0 {
			var r rune
			r, size = utf8.DecodeRuneInString(row[at:])
			switch {
			case isWordPart(r), r == '.' && isFraction(row, at):
				end = endOfWord(row, at)
				c = classOfWord(row[at:end], isInside)
			case strings.ContainsRune("()[]{}", r):
				end, c = at+size, bracket
			case isOperator(row, at, r, isCode):
				end, c = endOfOperator(row, at), operator
			default:
				if at += size; endsSentence(r, row[at:]) {
					endLine(r == '?' || r == '？' || r == '؟')
				}
				continue
			}
			key = keyOf(row[at:end], isCode || strings.Contains(row[at:end], "_"))
		}
		t.tokens = append(t.tokens, token{from: int32(offset + at), to: int32(offset + end), class: c, spaced: at != lastEnd, line: int32(len(t.lines))})
		t.keys = append(t.keys, key)
		at, lastEnd = end, end
	}
	endLine(false)
}

func keyOf(text string, keepsCase bool) uint64 {
	if !keepsCase {
		text = textproc.Fold(text)
	}
	return xxh3.HashString(text)
}

// quote returns a stretch much as it was written.
func (s stretch) quote() string {
	const most = 80 // bytes
	var text strings.Builder
	for i, t := range s.tokens() {
		if t.spaced && i > 0 {
			text.WriteByte(' ')
		}
		if text.WriteString(s.text.textOf(t)); text.Len() > most {
			return strings.ToValidUTF8(text.String()[:most], "") + "…"
		}
	}
	return text.String()
}

func hashOf(keys []uint64) (hash uint64) {
	for _, key := range keys {
		hash = scramble(hash) ^ key
	}
	return hash
}
