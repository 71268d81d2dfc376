// Package extract turns an HTML page into its links and its text, from one parse.
package extract

import "strings"

// Kind is the shape of a block of text.
type Kind uint8

// The values are stored: add new ones at the end.
const (
	Paragraph Kind = iota
	Heading
	ListItem
	Row  // of a table; tabs part its cells
	Code // white space is kept
)

// Block is a run of visible text that a browser would set apart from its neighbours.
type Block struct {
	Text string
	Kind Kind
	Main bool // part of the main text, not of navigation or other surroundings
}

// Document is what a page says, in any format. Its strings are valid UTF-8 without NUL.
type Document struct {
	Title    string
	Headline string // the heading that the main text stands under, if any
	Lang     string // as the page declares it
	Blocks   []Block

	// References are as written, to be resolved against Base, itself relative to the page's URL.
	Base      string
	Links     []string
	Canonical string
	Refresh   string // target of a meta refresh that acts as a redirect

	NoIndex, NoFollow bool
}

// Text returns the main text as readable paragraphs.
func (d *Document) Text() string {
	var text strings.Builder
	var last Kind
	for _, b := range d.Blocks {
		if !b.Main {
			continue
		}
		switch {
		case text.Len() == 0:
		case b.Kind == last && (last == ListItem || last == Row):
			text.WriteByte('\n')
		default:
			text.WriteString("\n\n")
		}
		text.WriteString(b.Text)
		last = b.Kind
	}
	return text.String()
}
