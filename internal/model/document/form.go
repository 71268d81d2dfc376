package document

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
)

// Form is what an Office file or a table says of a block beyond its text. It is not stored, since
// the file is read again for Markdown.
type Form struct {
	Spans       []Span // in order, and apart
	Numbered    bool   // a list item
	StartsTable bool   // a row
	BlankCells  int    // before a row's text
}

// Span is a styled part of a block's text, in bytes.
type Span struct {
	From, To     int
	Bold, Italic bool
	URL          string
}

// SpansIn returns the spans that reach into a part of the text. A nil form has none.
func (f *Form) SpansIn(from, to int) []Span {
	if f == nil || from == to {
		return nil
	}
	first, _ := slices.BinarySearchFunc(f.Spans, from+1, func(s Span, at int) int { return s.To - at })
	end, _ := slices.BinarySearchFunc(f.Spans, to, func(s Span, at int) int { return s.From - at })
	return f.Spans[first:max(first, end)]
}

// AddFormed is [Document.Add] for a block with a level and a form, whose spans count from the start
// of the untrimmed text.
func (d *Document) AddFormed(b Block) {
	count := len(d.Blocks)
	d.Add(b.Kind, b.Text)
	if len(d.Blocks) == count {
		return
	}
	added := &d.Blocks[count]
	added.Level = b.Level
	added.Form = b.Form
	lead := strings.Index(b.Text, added.Text)
	if lead < 0 { // Bad bytes were replaced, so the places are off.
		b.Form.Spans = nil
		return
	}
	b.Form.BlankCells = strings.Count(b.Text[:lead], "\t")
	for i := range b.Form.Spans {
		b.Form.Spans[i].From -= lead
		b.Form.Spans[i].To -= lead
	}
	if f := b.Form; len(f.Spans) > 0 || f.Numbered || f.StartsTable || f.BlankCells > 0 {
		added.Markup = crc32.ChecksumIEEE(fmt.Append(nil, *f))
	}
}

// AddRow appends a row of a table, whose cells are parted by tabs.
func (d *Document) AddRow(text string, startsTable bool) {
	d.AddFormed(Block{Kind: Row, Text: text, Form: &Form{StartsTable: startsTable}})
}
