package markdown

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/document"
)

// style is what the inline nodes around a text make of it.
type style struct {
	emphasis, strong, struck, code bool
	link                           string
}

// run is a stretch of text in one style, or an image with its description.
type run struct {
	style
	text, image string
}

func styleIn(n *document.Node, s style) style {
	switch n.Kind {
	case document.Emphasis:
		s.emphasis = true
	case document.Strong:
		s.strong = true
	case document.Struck:
		s.struck = true
	case document.InlineCode:
		s.code = true
	case document.Hyperlink:
		s.link = cmp.Or(n.Ref, s.link)
	}
	return s
}

// appendRuns appends all of a node as one line.
func appendRuns(runs []run, n *document.Node, s style) []run {
	switch {
	case n.Kind == document.Run && n.Text != "":
		return append(runs, run{style: s, text: n.Text})
	case n.Kind == document.Image && n.Ref != "":
		return append(runs, run{style: style{link: s.link}, text: n.Label, image: n.Ref})
	case !n.Kind.IsInline():
		runs = append(runs, run{text: " "})
	}
	s = styleIn(n, s)
	for _, child := range n.Children {
		runs = appendRuns(runs, child, s)
	}
	if !n.Kind.IsInline() {
		runs = append(runs, run{text: " "})
	}
	return runs
}

// piece is a run without white space at its ends, since emphasis may have none.
type piece struct {
	style
	text  []byte
	image string
	gap   string // before it: nothing, a space or a line feed
}

// piecesOf joins the runs that have one style, and collapses white space.
func piecesOf(runs []run, where place) (pieces []piece) {
	gap := ""
	for _, r := range runs {
		if r.code {
			r.style = style{code: true, struck: r.struck, link: r.link}
		}
		if r.image != "" {
			description := strings.Join(strings.FieldsFunc(r.text, isSpace), " ")
			pieces = append(pieces, piece{style: r.style, text: []byte(description), image: r.image, gap: gap})
			gap = ""
			continue
		}
		for _, c := range r.text {
			last := len(pieces) - 1
			switch {
			case c == '\n' && where == inParagraph:
				gap = "\n"
			case isSpace(c):
				gap = cmp.Or(gap, " ")
			case last >= 0 && pieces[last].style == r.style && pieces[last].image == "" && gap != "\n":
				pieces[last].text = utf8.AppendRune(append(pieces[last].text, gap...), c)
				gap = ""
			default:
				if last >= 0 && !mayTouch(pieces[last], r.style, c) {
					gap = cmp.Or(gap, " ")
				}
				pieces = append(pieces, piece{style: r.style, text: utf8.AppendRune(nil, c), gap: gap})
				gap = ""
			}
		}
	}
	for i, p := range pieces {
		if p.code && p.link != "" && bytes.Contains(p.text, []byte("]:")) {
			pieces[i].code = false // Unescaped, it would turn the link into the definition of one.
		}
	}
	return pieces
}

// mayTouch reports whether a character may follow a piece without a space. Emphasis may lose its marks there,
// but what is struck out must keep them.
func mayTouch(before piece, s style, next rune) bool {
	last, _ := utf8.DecodeLastRune(before.text)
	return !before.struck && !s.struck || !s.struck && strings.ContainsRune(".,;:!?)", next) || !before.struck && last == '('
}

func isSpace(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) }

// writeRuns returns a paragraph, a heading or a cell.
func writeRuns(runs []run, where place) string {
	var out strings.Builder
	pieces := piecesOf(runs, where)
	line := lineState{where: where, atStart: true}
	for i, p := range pieces {
		if i > 0 && p.gap != "" {
			out.WriteString(strings.Replace(p.gap, "\n", "  \n", 1))
			line = lineState{where: where, atStart: p.gap == "\n"}
		}
		if p.link != "" && (i == 0 || pieces[i-1].link != p.link) {
			out.WriteByte('[')
			line = lineState{where: where}
		}
		var next piece
		if i+1 < len(pieces) {
			next = pieces[i+1]
		}
		out.WriteString(line.write(p, next))
		if p.link != "" && next.link != p.link {
			out.WriteString("](" + destination(p.link) + ")")
			line = lineState{where: where}
		}
	}
	return out.String()
}

// lineState is what has been written on a line so far.
type lineState struct {
	where       place
	atStart     bool
	last        rune // of the text just before, or 0
	afterMarker bool // that text ended in the marks of emphasis
}

func (l *lineState) write(p, next piece) string {
	text := string(p.text)
	touches := next.gap == "" && (len(next.text) > 0 || next.image != "")
	before := *l
	*l = lineState{where: l.where}
	switch {
	case p.image != "":
		return "![" + escape(text, before.where, false, false) + "](" + destination(p.image) + ")"
	case p.code:
		opening, closing := marksOf(p.style)
		return opening + codeSpan(text, l.where) + closing
	}
	text = escape(text, before.where, before.atStart, touches)
	var after rune
	if touches && next.link == p.link && !next.code && next.image == "" {
		after, _ = utf8.DecodeRune(next.text)
	}
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	p.struck = p.struck && before.last != '~' && last != '~' // Parsers count even an escaped one among the marks.
	opening, closing := marksOf(p.style)
	if opening == "" || before.afterMarker || !flanks(before.last, first, opening) || !flanks(after, last, opening) {
		l.last = last
		l.atStart = before.atStart && strings.Trim(text, "0123456789") == "" // The number of an item may go on.
		return text
	}
	l.afterMarker = true
	return opening + text + closing
}

func marksOf(s style) (opening, closing string) {
	for _, mark := range []struct {
		isSet bool
		sign  string
	}{{s.struck, "~~"}, {s.strong, "**"}, {s.emphasis, "*"}} {
		if mark.isSet {
			opening += mark.sign
			closing = mark.sign + closing
		}
	}
	return opening, closing
}

// flanks reports whether marks between two characters would count as emphasis (section 6.4). Where
// they would not, the text goes without.
func flanks(outside, inside rune, marks string) bool {
	isPlain := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsNumber(c) }
	isMixed := strings.Contains(marks, "~*")
	isEdge := outside == 0 || unicode.IsPunct(outside) && outside < utf8.RuneSelf
	return isEdge || isPlain(inside) && !isMixed
}
