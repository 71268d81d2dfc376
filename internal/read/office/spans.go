package office

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/document"
)

// look is what the formatting of some text means.
type look struct {
	link                            string
	bold, italic, struck, monospace bool
	raised, lowered, isEquation     bool
}

// span is a stretch of text with one look.
type span struct {
	look
	text []byte
}

// spans are the text of a paragraph or a cell. Editors cut runs anywhere, so those that look alike are joined.
type spans []span

func (s *spans) add(l look, text string) {
	if text == "" {
		return
	}
	if len(*s) == 0 || (*s)[len(*s)-1].look != l || l.isEquation {
		*s = append(*s, span{look: l})
	}
	last := &(*s)[len(*s)-1]
	last.text = append(last.text, text...)
}

func (s span) isBlank() bool { return len(bytes.TrimSpace(s.text)) == 0 }

func (s spans) isBlank() bool {
	return !slices.ContainsFunc(s, func(one span) bool { return !one.isBlank() })
}

// spell returns each span's text with the signs that stand for its place: 10^6, and a space beside an equation.
func (s spans) spell() []string {
	texts := make([]string, len(s))
	for i, one := range s {
		texts[i] = string(one.text)
	}
	before := ' '
	for from, to := 0, 0; from < len(s); from = to {
		for to = from + 1; to < len(s) && (s[from].raised && s[to].raised || s[from].lowered && s[to].lowered); {
			to++
		}
		first, _ := utf8.DecodeRuneInString(texts[from])
		switch {
		case s[from].raised || s[from].lowered:
			opening, closing := document.ScriptSigns(strings.TrimRight(strings.Join(texts[from:to], ""), " "), before, s[from].lowered)
			last := strings.TrimRight(texts[to-1], " ")
			texts[to-1] = last + closing + texts[to-1][len(last):]
			texts[from] = opening + texts[from]
		case from > 0 && (s[from].isEquation || s[from-1].isEquation) && isWordRune(before) && isWordRune(first):
			texts[from] = " " + texts[from]
		case from > 0 && s[from-1].raised && isDigit(before) && isDigit(first): // as a raised 1 before 20
			texts[from] = " " + texts[from]
		}
		before, _ = utf8.DecodeLastRuneInString(texts[to-1])
	}
	return texts
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func (s spans) String() string { return strings.Join(s.spell(), "") }

func (s spans) writeTo(out *document.Builder) {
	for i, text := range s.spell() {
		elements := s[i].elements()
		for _, e := range elements {
			out.Open(e)
		}
		out.Write(text)
		for range elements {
			out.Close()
		}
	}
}

func (l look) elements() (elements []document.Element) {
	add := func(applies bool, e document.Element) {
		if applies {
			elements = append(elements, e)
		}
	}
	add(l.link != "", document.Element{Kind: document.Hyperlink, Ref: l.link})
	add(l.struck, document.Element{Kind: document.Struck})
	add(l.bold, document.Element{Kind: document.Strong})
	add(l.italic, document.Element{Kind: document.Emphasis})
	add(l.monospace, document.Element{Kind: document.InlineCode})
	return elements
}
