package office

import (
	"cmp"
	"encoding/xml"
	"path"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// WordprocessingML (ECMA-376 part 1, section 17) is read as a stream. Each paragraph or table of the body is
// gathered whole, since its end decides what it is, and then handed to a [wordWriter].

// gatheredSize is about the bytes that a gathered span, paragraph or cell takes without its text.
const gatheredSize = 100

type wordReader struct {
	parts     parts
	styles    *wordStyles
	numbering *wordNumbering
	chunks    *wordChunks
	related   map[string]string // the targets of the open part's relationships, by id
	writer    wordWriter
	maxText   int

	*flow           // of the body, or of the innermost cell or text box
	around  []*flow // what that interrupts
	fields  []wordField
	math    *equation
	notes   map[[2]string]string // the marks of those that the text refers to, by kind and id
	counts  map[string]int       // of notes, by kind
	note    string               // the mark of the open one
	isCode  map[string]bool      // by font
	written int                  // bytes of text so far
	held    int                  // bytes that the gathered blocks take
	skipTo  int                  // the depth of an element that is being passed over
}

// flow is the state of one run of paragraphs.
type flow struct {
	wordCell
	table *wordBlock  // that is open
	boxes []wordBlock // text boxes, which follow the paragraph that anchors them

	direct, mark, run wordProperties // of the paragraph, of its mark, and of the open run
	text              spans
	bookmark, link    string
	isJoined          bool // The paragraph's mark is deleted, so that it runs on into the next.
	endsSection       bool
	writtenAtChoice   int // when the last AlternateContent opened
}

// readWord adds the text of the main part, and of the notes.
func readWord(out *document.Builder, parts parts, main string, maxText int) error {
	return readWordWith(out, parts, main, &wordChunks{room: maxText}, maxText)
}

func readWordWith(out *document.Builder, parts parts, main string, chunks *wordChunks, maxText int) (err error) {
	w := wordReader{
		parts: parts, chunks: chunks, writer: wordWriter{out: out}, maxText: maxText,
		notes: map[[2]string]string{}, counts: map[string]int{}, isCode: map[string]bool{},
	}
	_, byType := wordRelationships(parts, main)
	partOf := func(kind string) string { return cmp.Or(byType[kind], "word/"+kind+".xml") }
	if w.styles, err = readWordStyles(parts, partOf("styles")); err != nil {
		return err
	}
	if w.numbering, err = readWordNumbering(parts, partOf("numbering"), w.styles); err != nil {
		return err
	}
	for _, name := range []string{main, partOf("footnotes"), partOf("endnotes")} {
		if parts[name] == nil {
			continue
		}
		w.related, _ = wordRelationships(parts, name)
		w.flow, w.fields = &flow{}, nil
		if err := parts.walk(name, w.visit); err != nil {
			return err
		}
		if w.isInFieldCode() {
			w.warn("the text after a field that never ends was left out")
		}
		w.endFlow()
		w.writer.write(w.blocks)
		w.writer.settle(-1)
	}
	return nil
}

// wordRelationships returns what a part refers to: the address of a hyperlink, or else the name of a part.
func wordRelationships(parts parts, name string) (byID, byType map[string]string) {
	byID, byType = map[string]string{}, map[string]string{}
	// A part need not have any.
	_ = parts.walk(path.Join(path.Dir(name), "_rels", path.Base(name)+".rels"), func(token xml.Token, _ []string) error {
		if e, _ := token.(xml.StartElement); e.Name.Local == "Relationship" {
			kind, target := path.Base(attribute(e, "Type")), attribute(e, "Target")
			if kind != "hyperlink" && path.IsAbs(target) {
				target = partName(target)
			} else if kind != "hyperlink" {
				target = partName(path.Join(path.Dir(name), target))
			}
			byID[attribute(e, "Id")], byType[kind] = target, target
		}
		return nil
	})
	return byID, byType
}

func (w *wordReader) warn(text string) { w.writer.out.Warning = cmp.Or(w.writer.out.Warning, text) }

func (w *wordReader) visit(token xml.Token, open []string) (err error) {
	if w.skipTo != 0 {
		if _, isEnd := token.(xml.EndElement); isEnd && len(open) == w.skipTo {
			w.skipTo = 0
		}
		return nil
	}
	switch t := token.(type) {
	case xml.StartElement:
		err = w.open(t, open)
	case xml.EndElement:
		w.close(t.Name.Local)
	case xml.CharData:
		w.characters(t, innermost(open))
		token = nil // An equation has had its text.
	}
	if err == nil && w.math != nil && w.skipTo == 0 {
		err = w.math.visit(token, open)
	}
	if max(w.written, w.held, w.writer.out.Size()) > w.maxText {
		return document.TooMuchText(w.maxText)
	}
	return err
}

func (w *wordReader) open(e xml.StartElement, open []string) error {
	name := e.Name.Local
	switch {
	case isIn(open, "pPr", "rPr", "del"), isIn(open, "pPr", "rPr", "moveFrom"):
		w.isJoined = true
	case isIn(open, "tr", "trPr", "del"), isIn(open, "tr", "trPr", "hidden") && !isOff(attribute(e, "val")):
		w.skipTo = len(open) - 2
	case name == "del", name == "moveFrom", strings.HasSuffix(name, "Change"): // how it was before a tracked change
		w.skipTo = len(open)
	case name == "rt", name == "sdtPr": // the reading that ruby sets above a word; the settings of a control
		w.skipTo = len(open)
	case isIn(open, "pPr", "sectPr"):
		w.endsSection = true
	case isIn(open, "pPr", "rPr", name):
		w.mark.set(e)
	case isIn(open, "r", "rPr", name):
		w.run.set(e)
	case isIn(open, "pPr", name), isIn(open, "pPr", "numPr", name):
		w.direct.set(e)
	case name == "altChunk":
		return w.embed(w.related[attribute(e, "id")])
	default:
		w.openBlock(e, len(open))
		w.openInline(e)
	}
	return nil
}

func (w *wordReader) openBlock(e xml.StartElement, depth int) {
	value := attribute(e, "val")
	switch e.Name.Local {
	case "tbl":
		w.endFlow()
		w.table = &wordBlock{}
	case "tr":
		if w.table != nil {
			w.table.rows = append(w.table.rows, nil)
			w.held += gatheredSize
		}
	case "gridBefore":
		if columns := numberOr(value, 0); columns > 0 {
			w.addCell(wordCell{columns: columns})
		}
	case "gridSpan":
		w.columns = numberOr(value, 1)
	case "vMerge", "hMerge":
		w.isCovered = w.isCovered || value != "restart" && w.hasCellBefore(e.Name.Local == "vMerge")
	case "p":
		if w.isCovered {
			w.skipTo = depth
		}
	case "tc", "txbxContent":
		if e.Name.Local == "txbxContent" && w.isHidden() {
			w.skipTo = depth
			return
		}
		w.around = append(w.around, w.flow)
		w.flow = &flow{}
	case "footnote", "endnote":
		var isReferred bool
		if w.note, isReferred = w.notes[[2]string{e.Name.Local, attribute(e, "id")}]; !isReferred {
			w.skipTo = depth
		}
	case "AlternateContent":
		w.writtenAtChoice = w.written
	case "Choice", "Fallback": // They say the same, so the first with any text is taken.
		if w.written > w.writtenAtChoice {
			w.skipTo = depth
		}
	}
}

// hasCellBefore reports whether the open cell has one to be merged with, above it or beside it.
func (w *wordReader) hasCellBefore(above bool) bool {
	if len(w.around) == 0 || w.around[len(w.around)-1].table == nil {
		return false
	}
	rows := w.around[len(w.around)-1].table.rows
	return above && len(rows) > 1 || !above && len(rows) > 0 && len(rows[len(rows)-1]) > 0
}

func (w *wordReader) close(name string) {
	switch name {
	case "p":
		w.endParagraph()
	case "tbl":
		if w.table != nil {
			w.blocks, w.table = append(w.blocks, *w.table), nil
		}
	case "tc", "txbxContent":
		w.endFlow()
		inner, last := w.wordCell, len(w.around)-1
		w.flow, w.around = w.around[last], w.around[:last]
		if name == "txbxContent" {
			w.boxes = append(w.boxes, frame(inner))
			w.held += gatheredSize
		} else {
			w.addCell(inner)
		}
	default:
		w.closeInline(name)
	}
	if len(w.around) == 0 && len(w.blocks) > 0 {
		w.writer.write(w.blocks)
		w.blocks, w.held = nil, 0
	}
}

func (w *wordReader) addCell(cell wordCell) {
	w.held += gatheredSize
	if w.table == nil || len(w.table.rows) == 0 {
		w.blocks = append(w.blocks, frame(cell))
		return
	}
	row := &w.table.rows[len(w.table.rows)-1]
	*row = append(*row, cell)
}

// endFlow ends a paragraph that was to run on, where nothing follows.
func (w *wordReader) endFlow() {
	if len(w.text) > 0 || len(w.boxes) > 0 {
		w.endParagraph()
	}
}

func (w *wordReader) paragraphStyle() wordProperties {
	return w.styles.of(cmp.Or(w.direct[propStyle], w.styles.normal)).over(w.styles.defaults)
}

func (w *wordReader) endParagraph() {
	style := w.paragraphStyle()
	all := w.direct.over(style)
	mark := w.mark.over(w.styles.of(w.mark[propStyle])).over(style)
	runsOn := w.isJoined || all[propDropCap] == "drop" || all[propDropCap] == "margin"
	isUnseen := w.text.isBlank() && (mark.isOn(propHidden) || w.endsSection || w.isInFieldCode())
	if !runsOn && !isUnseen {
		w.blocks = append(w.blocks, wordBlock{
			text: w.text, bookmark: w.bookmark, role: all[propRole],
			outline: all.number(propOutline, bodyOutline), mark: w.numbering.next(w.direct, style),
		})
		w.held += gatheredSize
	}
	if !runsOn {
		w.blocks = append(w.blocks, w.boxes...)
		w.text, w.boxes, w.bookmark = nil, nil, ""
	}
	w.direct, w.mark, w.run = wordProperties{}, wordProperties{}, wordProperties{}
	w.isJoined, w.endsSection = false, false
}
