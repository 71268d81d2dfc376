package office

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/document"
)

// maxDepth is how deeply a part's elements may nest.
const maxDepth = 1000

// readWord adds the text of those of the parts that the file has.
func readWord(doc *document.Document, files fs.FS, parts ...string) error {
	for _, part := range parts {
		f, err := files.Open(part)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		w := wordReader{doc: doc}
		readErr := w.read(xml.NewDecoder(io.LimitReader(f, maxUnpacked)))
		if err := errors.Join(readErr, f.Close()); err != nil {
			return err
		}
	}
	return nil
}

// wordReader reads WordprocessingML (ECMA-376 part 1, section 17). Deleted text and field codes
// are not in <t> elements, and so are left out.
type wordReader struct {
	doc    *document.Document
	text   []byte // of the open block
	kind   document.Kind
	level  uint8 // of the open block, if it is a heading
	rows   int   // how many table rows are open
	size   int   // bytes of text so far
	skipTo int   // the depth of an element that is being passed over
	inText bool
}

func (w *wordReader) read(d *xml.Decoder) error {
	depth := 0
	for depth < maxDepth {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 {
			return nil
		}
		if err != nil {
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			depth++
			if w.skipTo == 0 {
				w.open(t, depth)
			}
		case xml.EndElement:
			switch w.skipTo {
			case 0:
				w.close(t.Name.Local)
			case depth:
				w.skipTo = 0
			}
			depth--
		case xml.CharData:
			if w.inText {
				w.text = append(w.text, t...)
				w.size += len(t)
			}
		}
		if w.size > document.MaxText {
			return document.ErrTooMuchText
		}
	}
	return errors.New("nested too deeply")
}

func (w *wordReader) open(e xml.StartElement, depth int) {
	switch e.Name.Local {
	case "t":
		w.inText = true
	case "tab", "br", "cr":
		w.text = append(w.text, ' ')
	case "noBreakHyphen":
		w.text = append(w.text, '-')
	case "tr":
		w.rows++
	case "numPr":
		w.kind = max(w.kind, document.ListItem)
	case "pStyle":
		if len(e.Attr) > 0 {
			w.setStyle(e.Attr[0].Value)
		}
	case "Fallback", "moveFrom": // each repeats text that stands elsewhere
		w.skipTo = depth
	}
}

// setStyle makes the open block a heading if its style is "Title" or one such as "Heading2".
func (w *wordReader) setStyle(style string) {
	if style == "Title" {
		style = "Heading1"
	}
	number, isHeading := strings.CutPrefix(style, "Heading")
	if !isHeading {
		return
	}
	w.kind = document.Heading
	if len(number) == 1 { // Word has nine levels.
		level, _ := strconv.Atoi(number) // A letter gives 0, which stands for an unknown level.
		w.level = uint8(level)
	}
}

func (w *wordReader) close(name string) {
	switch {
	case name == "t":
		w.inText = false
	case name == "tc":
		w.text = append(bytes.TrimRight(w.text, " "), '\t')
	case name == "p" && w.rows > 0:
		w.text = append(w.text, ' ')
	case name == "tr":
		w.rows--
		w.kind = document.Row
		w.endBlock()
	case name == "p":
		w.endBlock()
	}
}

func (w *wordReader) endBlock() {
	index := len(w.doc.Blocks)
	w.doc.Add(w.kind, string(w.text))
	added := len(w.doc.Blocks) > index // A blank block is left out.
	if added && w.kind == document.Heading {
		w.doc.Blocks[index].Level = w.level
	}
	w.text = w.text[:0]
	w.kind = document.Paragraph
	w.level = 0
}
