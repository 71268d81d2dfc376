package office

import (
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// readWord adds the text of the main part, and of the notes.
func readWord(out *document.Builder, parts parts, main string, maxText int) error {
	w := wordReader{flow: flow{out: out}, maxText: maxText, hiddenStyles: hiddenStyles(parts), listKinds: readListKinds(parts)}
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
	hiddenStyles map[string]bool
	listKinds    listKinds
	targets      map[string]string // of the part's hyperlinks
	maxText      int

	flow                        // of the body, or of the innermost text box
	around []flow               // what the open text boxes interrupt
	boxed  []*document.Document // of text boxes; they follow the block that anchors them
	size   int                  // bytes of text so far
	skipTo int                  // the depth of an element that is being passed over
}

// flow is the state of one run of paragraphs.
type flow struct {
	out              *document.Builder
	paragraph        paragraph
	style            runStyle // of the next text
	rows, rowsBefore int      // how many table rows are open, and how many the table has had
	lists            []int    // that are open, with the last number of each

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
	if max(w.size, w.out.Size()) > w.maxText {
		return document.TooMuchText(w.maxText)
	}
	return nil
}

func (w *wordReader) write(text string) {
	if w.hiddenRun {
		return
	}
	w.startParagraph()
	elements := w.style.elements()
	for _, e := range elements {
		w.out.Open(e)
	}
	w.out.Write(text)
	w.size += len(text)
	for range elements {
		w.out.Close()
	}
}

func (w *wordReader) open(e xml.StartElement, open []string) {
	switch e.Name.Local {
	case "tab", "ptab", "br", "cr":
		w.write(" ")
	case "noBreakHyphen":
		w.write("-")
	case "tbl":
		w.closeLists(0)
		w.out.Open(document.Element{Kind: document.Table})
		w.rowsBefore = 0
	case "tr":
		w.rows++
		w.out.Open(document.Element{Kind: document.Row})
	case "tc":
		w.out.Open(document.Element{Kind: document.Cell, IsHeader: w.rowsBefore == 0})
	case "numPr":
		if w.paragraph.Kind != document.Heading { // A heading may have a number too.
			w.paragraph.Kind = document.ListItem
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
		w.flow = flow{out: &document.Builder{}}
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
	w.paragraph.Kind = document.Heading
	if len(number) == 1 { // Word has nine levels.
		level, _ := strconv.Atoi(number) // A letter gives 0, which stands for an unknown level.
		w.paragraph.Level = uint8(level)
	}
}

func (w *wordReader) close(name string) {
	switch name {
	case "txbxContent":
		last := len(w.around) - 1
		w.boxed = append(w.boxed, w.out.Document())
		w.flow, w.around = w.around[last], w.around[:last]
	case "hyperlink":
		w.style.link = ""
	case "tr":
		w.rows--
		w.rowsBefore++
		w.out.Close()
	case "tbl", "tc":
		w.out.Close()
	case "p":
		w.hiddenParagraph, w.hiddenRun = false, false
		w.endParagraph()
	}
	if (name == "p" || name == "tr") && w.rows == 0 && len(w.around) == 0 {
		for _, box := range w.boxed {
			w.out.Append(box)
		}
		w.boxed = nil
	}
}
