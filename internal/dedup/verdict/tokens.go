package verdict

import (
	"html"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/unicode/norm"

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

type token struct {
	text   string
	key    uint64 // equal for tokens that differ at most in a case that means nothing
	class  class
	spaced bool  // something stands between it and the token before
	line   int32 // its place in [tokenized.lines]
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
	tokens []token
	lines  []line
}

func (t *tokenized) whole() stretch { return stretch{t, 0, len(t.tokens)} }

func tokenize(blocks ...document.Block) *tokenized {
	t := &tokenized{}
	for i, b := range blocks {
		isCode := b.Kind == document.Code
		text := b.Text
		if !isCode {
			text = withoutMarkup(text)
		}
		for row := range strings.Lines(norm.NFC.String(text)) {
			first := len(t.lines)
			t.addRow(row, i, isCode)
			if len(t.lines) == first+1 {
				t.lines[first].isAlone = true
			}
		}
	}
	return t
}

var lostLetter = regexp.MustCompile(`\?(\d)`) // as a charset that lacks it leaves it

var inlineTag = regexp.MustCompile(`(?i)</?(?:su[bp]|inf|[biu]|em|strong|span|br|p) ?/?>`)

// withoutMarkup removes the tags and entities that have leaked into a text, and spells dashes and symbols one way.
func withoutMarkup(text string) string {
	if strings.Contains(text, "</") {
		text = inlineTag.ReplaceAllString(text, "")
	}
	if strings.Contains(text, "?") {
		text = lostLetter.ReplaceAllString(text, "\ufffd$1")
	}
	return longSymbols.Replace(dashes.Replace(html.UnescapeString(text)))
}

func (t *tokenized) addRow(row string, block int, isCode bool) {
	start := len(t.tokens)
	endLine := func(isQuestion bool) {
		if len(t.tokens) > start {
			t.lines = append(t.lines, line{from: start, to: len(t.tokens), block: block, hash: hashOf(t.tokens[start:]), isQuestion: isQuestion})
		}
		start = len(t.tokens)
	}
	for at, lastEnd := 0, -1; at < len(row); {
		r, size := utf8.DecodeRuneInString(row[at:])
		end := at + size
		var c class
		switch {
		case isWordPart(r), r == '.' && isFraction(row, at):
			end = endOfWord(row, at)
			c = classOfWord(row[at:end], len(t.tokens) > start)
		case strings.ContainsRune("()[]{}", r):
			c = bracket
		case isOperator(row, at, r, isCode):
			end, c = endOfOperator(row, at), operator
		default:
			if at = end; endsSentence(r, row[at:]) {
				endLine(r == '?' || r == '？' || r == '؟')
			}
			continue
		}
		text := row[at:end]
		keepsCase := isCode || strings.Contains(text, "_")
		t.tokens = append(t.tokens, token{text: text, key: keyOf(text, keepsCase), class: c, spaced: at != lastEnd, line: int32(len(t.lines))})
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

// quote returns tokens much as they were written.
func quote(tokens []token) string {
	const most = 80 // bytes
	var text strings.Builder
	for i, t := range tokens {
		if t.spaced && i > 0 {
			text.WriteByte(' ')
		}
		if text.WriteString(t.text); text.Len() > most {
			return strings.ToValidUTF8(text.String()[:most], "") + "…"
		}
	}
	return text.String()
}

func hashOf(tokens []token) (hash uint64) {
	for _, t := range tokens {
		hash = scramble(hash) ^ t.key
	}
	return hash
}
