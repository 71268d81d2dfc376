package extract

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode"
)

// A stored document is its title, headline and language, then for each block one byte (the kind,
// plus mainBit) and its text. Each string follows its length as a uvarint. Links are not stored.
const mainBit = 0x80

// Encode returns the stored form of the document's text.
func (d *Document) Encode() []byte {
	size := len(d.Title) + len(d.Headline) + 32
	for _, b := range d.Blocks {
		size += len(b.Text) + 3
	}
	out := make([]byte, 0, size)
	put := func(s string) { out = append(binary.AppendUvarint(out, uint64(len(s))), s...) }
	put(d.Title)
	put(d.Headline)
	put(d.Lang)
	for _, b := range d.Blocks {
		if out = append(out, byte(b.Kind)); b.Main {
			out[len(out)-1] |= mainBit
		}
		put(b.Text)
	}
	return out
}

// DecodeDocument reverses [Document.Encode].
func DecodeDocument(data []byte) (*Document, error) {
	all, at := string(data), 0
	var err error
	next := func() string {
		size, n := binary.Uvarint(data[at:])
		if n <= 0 || size > uint64(len(data)-at-n) {
			at, err = len(data), errors.New("the stored text is damaged")
			return ""
		}
		at += n + int(size)
		return all[at-int(size) : at]
	}
	d := &Document{Title: next(), Headline: next(), Lang: next()}
	for at < len(data) {
		flags := data[at]
		at++
		d.Blocks = append(d.Blocks, Block{Text: next(), Kind: Kind(flags &^ mainBit), Main: flags&mainBit != 0})
	}
	return d, err
}

// Plain returns the document of a plain text, whose paragraphs are parted by blank lines.
func Plain(text string) *Document {
	d := &Document{}
	var paragraph strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, "\u00a0", " ") + "\n\n") {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if paragraph.WriteString(line + "\n"); line == "" {
			d.Add(Paragraph, paragraph.String())
			paragraph.Reset()
		}
	}
	return d
}

// Add appends a block of main text, unless it is blank. The first block, if a heading, is the headline.
func (d *Document) Add(kind Kind, text string) {
	text = strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\ufffd"))
	if text == "" {
		return
	}
	if kind == Heading && len(d.Blocks) == 0 {
		d.Headline = Clean(text)
	}
	d.Blocks = append(d.Blocks, Block{Text: text, Kind: kind, Main: true})
}
