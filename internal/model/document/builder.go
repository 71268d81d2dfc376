package document

import (
	"bytes"
	"math"
	"strings"
	"unicode"
	"unsafe"
)

// Builder makes a document that is all main text, element by element. A row becomes one block, whatever its
// cells hold. The zero value is ready to use.
type Builder struct {
	Page int // that the next block starts on, from 1; 0 in a format without pages

	Warning string // becomes the document's

	doc  Document
	open []scope
	size int

	text []byte // of the open block
	page int
}

// scope is what the elements around a place make of its text.
type scope struct {
	kind         Kind
	level, lists uint8
	element      Kind
	rows         int   // that are open
	grid         *Grid // of the outermost table
}

func (b *Builder) scope() scope {
	if len(b.open) == 0 {
		return scope{}
	}
	return b.open[len(b.open)-1]
}

// Size is about the bytes that the document takes so far.
func (b *Builder) Size() int { return b.size + len(b.doc.Tags)*int(unsafe.Sizeof(Tag{})) }

// Open starts an element. [Builder.Close] must follow, unless it is an image.
func (b *Builder) Open(e Element) {
	if !e.Kind.IsInline() {
		b.EndParagraph()
	}
	e.Label, e.Ref = Clean(e.Label), valid(e.Ref)
	b.size += len(e.Label) + len(e.Ref)
	if e.Kind != Paragraph {
		b.doc.Mark(len(b.text), e)
	}
	if e.Kind != Image {
		b.open = append(b.open, b.scope().enter(e))
	}
}

func (s scope) enter(e Element) scope {
	s.element = e.Kind
	switch {
	case e.Kind == Table && s.rows == 0:
		s.grid = &Grid{}
	case e.Kind == Row && s.grid != nil:
		if s.rows++; s.rows == 1 {
			s.kind, s.level = Row, 0
			s.grid.NextRow()
		}
	case e.Kind == Cell && s.rows == 1:
		s.grid.Place(e)
	case s.rows > 0:
	case e.Kind == List:
		s.lists = min(s.lists, math.MaxUint8-1) + 1
	case e.Kind == ListItem:
		s.kind, s.level = ListItem, s.lists
	case e.Kind == Heading, e.Kind == Code:
		s.kind, s.level = e.Kind, e.Level
	}
	return s
}

// Close ends the innermost element that is open.
func (b *Builder) Close() {
	s := b.scope()
	switch {
	case len(b.open) == 0:
		return
	case s.element == Row && s.rows == 1:
		b.endBlock()
	case !s.element.IsInline():
		b.EndParagraph()
	}
	b.open = b.open[:len(b.open)-1]
	if s.element != Paragraph {
		b.doc.Mark(len(b.text), Element{Kind: End})
	}
}

var toSpaces = strings.NewReplacer("\t", " ", "\n", " ", "\r", " ")

// Write appends text. Its white space is kept, but for tabs and line feeds in a row.
func (b *Builder) Write(text string) {
	before := len(b.text)
	if before == 0 {
		b.page = b.Page
	}
	text = valid(text)
	if s := b.scope(); s.rows > 0 {
		text = toSpaces.Replace(text)
		if before == 0 || s.grid.IsBehind() {
			if text = strings.TrimLeft(text, " "); text == "" {
				return
			}
			b.text = append(bytes.TrimRight(b.text, " "), s.grid.Tabs()...)
		}
	}
	b.text = append(b.text, text...)
	b.size += len(b.text) - before
}

// Add appends an element that holds only text.
func (b *Builder) Add(e Element, text string) {
	b.Open(e)
	b.Write(text)
	b.Close()
}

// AddRow appends a row of plain cells to the open table. It costs less than their elements would.
func (b *Builder) AddRow(cells []string) {
	b.EndParagraph()
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(toSpaces.Replace(valid(cell)))
	}
	text := strings.TrimRight(strings.Join(cells, "\t"), "\t")
	b.size += len(text)
	b.doc.EndBlock(Block{Text: text, Kind: Row, Main: true, Page: int32(b.Page)}, 0)
}

// EndParagraph ends the open block. In a row it only parts two words.
func (b *Builder) EndParagraph() {
	if b.scope().rows == 0 {
		b.endBlock()
	} else if len(b.text) > 0 && !bytes.HasSuffix(b.text, []byte(" ")) {
		b.text = append(b.text, ' ')
	}
}

func (b *Builder) endBlock() {
	s := b.scope()
	text := bytes.TrimRightFunc(b.text, unicode.IsSpace)
	size := len(text)
	switch s.kind {
	case Code:
		text = bytes.TrimLeft(text, "\n")
	case Row: // An empty cell keeps its column.
	default:
		text = bytes.TrimLeftFunc(text, unicode.IsSpace)
	}
	b.doc.EndBlock(Block{Text: string(text), Kind: s.kind, Level: s.level, Main: true, Page: int32(b.page)}, size-len(text))
	b.text = b.text[:0]
}

// Append appends the main text of another document, such as a chapter or a text box, outside any row.
func (b *Builder) Append(other *Document) {
	b.EndParagraph()
	for _, tag := range other.Tags {
		tag.Block += int32(len(b.doc.Blocks))
		b.doc.Tags = append(b.doc.Tags, tag)
	}
	b.doc.endedTags = len(b.doc.Tags)
	for _, block := range other.Blocks {
		b.size += len(block.Text)
		block.Page = max(block.Page, int32(b.Page))
		b.doc.Blocks = append(b.doc.Blocks, block)
	}
}

// Document closes what is open, and returns the document. Its first block, if a heading, is the headline.
func (b *Builder) Document() *Document {
	for len(b.open) > 0 {
		b.Close()
	}
	b.endBlock()
	b.doc.Prune()
	b.doc.Warning = b.Warning
	if blocks := b.doc.Blocks; len(blocks) > 0 && blocks[0].Kind == Heading {
		b.doc.Headline = Clean(blocks[0].Text)
	}
	return &b.doc
}
