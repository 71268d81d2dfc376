package office

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// readWord adds the text of the main part, and of the notes.
func readWord(doc *document.Document, parts parts, main string, maxText int) error {
	w := wordReader{doc: doc, maxText: maxText, hiddenStyles: hiddenStyles(parts), lists: readListKinds(parts)}
	for _, name := range []string{main, "word/footnotes.xml", "word/endnotes.xml"} {
		if parts[name] == nil {
			continue
		}
		w.targets = linkTargets(parts, name)
		if err := parts.walk(name, w.visit); err != nil {
			return err
		}
	}
	return nil
}

// hiddenStyles returns the ids of the styles that hide text.
func hiddenStyles(parts parts) map[string]bool {
	hidden := map[string]bool{}
	id := ""
	// Without readable styles, all styled text is shown.
	_ = parts.walk("word/styles.xml", func(token xml.Token, open []string) error {
		e, _ := token.(xml.StartElement)
		switch {
		case e.Name.Local == "style":
			id = attribute(e, "styleId")
		case e.Name.Local == "vanish" && isIn(open, "style", "rPr", "vanish"):
			hidden[id] = isOn(e)
		}
		return nil
	})
	return hidden
}

// isOn reads a property that is true unless its value says otherwise.
func isOn(e xml.StartElement) bool {
	return !slices.Contains([]string{"0", "false", "off"}, attribute(e, "val"))
}

// wordReader reads WordprocessingML (ECMA-376 part 1, section 17). Deleted text and field codes
// are not in <t> elements, and so are left out.
type wordReader struct {
	doc          *document.Document
	hiddenStyles map[string]bool
	lists        listKinds
	targets      map[string]string // of the part's hyperlinks
	maxText      int

	flow                    // of the body, or of the innermost text box
	around []flow           // what the open text boxes interrupt
	boxed  []document.Block // of text boxes; they follow the block that anchors them
	size   int              // bytes of text so far
	skipTo int              // the depth of an element that is being passed over
}

// flow is the state of one run of paragraphs.
type flow struct {
	text  []byte // of the open block
	kind  document.Kind
	level uint8 // of the open block, if it is a heading
	rows  int   // how many table rows are open

	form      document.Form // of the open block
	span      document.Span // the style of the next text
	listLevel int           // from 0

	hiddenParagraph, hiddenRun bool
	sizeAtChoice               int // of the text, when the last AlternateContent opened
}

func (w *wordReader) visit(token xml.Token, open []string) error {
	if w.skipTo != 0 {
		if _, isEnd := token.(xml.EndElement); isEnd && len(open) == w.skipTo {
			w.skipTo = 0
		}
		return nil
	}
	switch t := token.(type) {
	case xml.StartElement:
		w.open(t, open)
		w.openForm(t, open)
	case xml.EndElement:
		w.close(t.Name.Local)
	case xml.CharData:
		if innermost(open) == "t" {
			w.write(string(t))
		}
	}
	if w.size > w.maxText {
		return document.TooMuchText(w.maxText)
	}
	return nil
}

func (w *wordReader) write(text string) {
	if !w.hiddenRun {
		w.text = append(w.text, text...)
		w.size += len(text)
		w.markSpan(len(text))
	}
}

func (w *wordReader) open(e xml.StartElement, open []string) {
	switch e.Name.Local {
	case "tab", "ptab", "br", "cr":
		w.write(" ")
	case "noBreakHyphen":
		w.write("-")
	case "tr":
		w.rows++
	case "numPr":
		if w.kind != document.Heading { // A heading may have a number too.
			w.kind = document.ListItem
		}
	case "pStyle":
		w.setStyle(attribute(e, "val"))
		w.hiddenParagraph = w.hiddenStyles[attribute(e, "val")]
	case "r":
		w.hiddenRun = w.hiddenParagraph
	case "rStyle":
		if hidden, isSet := w.hiddenStyles[attribute(e, "val")]; isSet && isIn(open, "r", "rPr", "rStyle") {
			w.hiddenRun = hidden
		}
	case "vanish":
		if isIn(open, "r", "rPr", "vanish") { // Elsewhere it hides only a paragraph's mark.
			w.hiddenRun = isOn(e)
		}
	case "txbxContent":
		w.around = append(w.around, w.flow)
		w.flow = flow{}
	case "AlternateContent":
		w.sizeAtChoice = w.size
	case "Choice", "Fallback": // They say the same, so the first with any text is taken.
		if w.size > w.sizeAtChoice {
			w.skipTo = len(open)
		}
	case "rt": // the reading that ruby sets above a word
		w.skipTo = len(open)
	case "del", "moveFrom", "pPrChange", "rPrChange": // how it was before a tracked change
		w.skipTo = len(open)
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
	if name == "p" {
		w.hiddenParagraph = false
		w.hiddenRun = false
	}
	switch {
	case name == "txbxContent":
		w.endBox()
	case name == "tc":
		w.trimCell()
		w.text = append(w.text, '\t')
	case name == "hyperlink":
		w.span.URL = ""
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

// endBox takes up the paragraph that a text box interrupted.
func (w *wordReader) endBox() {
	last := len(w.around) - 1
	w.flow = w.around[last]
	w.around = w.around[:last]
}

func (w *wordReader) endBlock() {
	block := document.Block{Text: string(w.text), Kind: w.kind, Level: w.level, Form: new(w.form)}
	if w.kind == document.ListItem {
		block.Level = uint8(w.listLevel + 1)
	} else if w.kind != document.Heading {
		block.Level = 0
	}
	w.form = document.Form{}
	w.listLevel = 0
	w.text = w.text[:0]
	w.kind = document.Paragraph
	w.level = 0
	if len(w.around) > 0 {
		w.boxed = append(w.boxed, block)
		return
	}
	w.doc.AddFormed(block)
	for _, b := range w.boxed {
		w.doc.AddFormed(b)
	}
	w.boxed = w.boxed[:0]
}
