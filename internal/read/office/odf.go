package office

import (
	"cmp"
	"slices"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/zipped"
)

// OpenDocument (ISO/IEC 26300) has one vocabulary for texts, spreadsheets and presentations. They are read into
// the same blocks, sheets and slides as their counterparts in Office Open XML.
const contentPart = "content.xml"

type odfReader struct {
	file   *zipped.File
	writer wordWriter
	styles odfStyles

	lists    odfLists
	notes    []wordBlock       // They follow the text.
	formulas map[string]string // by part
	slide    *slide            // that is open

	kept, held int // bytes that the styles and notes take, and the blocks that are not written yet
}

// OpenDocument reads an ODT, ODS or ODP file.
func OpenDocument(f *zipped.File) *document.Document {
	for range f.XML("META-INF/manifest.xml").Find("encryption-data") {
		f.Fail(zipped.ErrEncrypted)
	}
	r := odfReader{file: f, writer: wordWriter{out: &document.Builder{}}, styles: newODFStyles(), formulas: map[string]string{}}
	f.Require(contentPart)
	for e := range f.XML("styles.xml").Find("font-face-decls", "styles") {
		r.readStyles(e)
	}
	kind := ""
	for e := range f.XML(contentPart).Find("font-face-decls", "automatic-styles", "text", "spreadsheet", "presentation") {
		switch kind = e.Name; kind {
		case "text":
			r.blocks(e, odfPlace{emit: r.write})
			r.writer.write(r.notes)
		case "spreadsheet":
			r.sheets(e)
		case "presentation":
			r.slides(e)
		default:
			r.readStyles(e)
		}
	}
	doc := r.writer.out.Document()
	if kind == "spreadsheet" {
		doc.Headline = "" // It is the name of one sheet.
	}
	describeOpenDocument(doc, f)
	return doc
}

func describeOpenDocument(doc *document.Document, f *zipped.File) {
	facts := map[string]string{}
	for e := range f.XML("meta.xml").Find("title", "description", "initial-creator", "creator", "date") {
		facts[e.Name] = e.Fact()
	}
	if !stockTitle.MatchString(facts["title"]) {
		doc.Title = facts["title"]
	}
	doc.Author = cmp.Or(facts["initial-creator"], facts["creator"]) // The creator is who saved it last.
	doc.Description, doc.Modified = facts["description"], zipped.Time(facts["date"])
}

// hold counts something that is gathered, and reports whether reading may go on.
func (r *odfReader) hold(size int) bool {
	r.held += gatheredSize + size
	return r.file.Fits(r.kept + r.held)
}

func (r *odfReader) write(b wordBlock) {
	if r.file.Fits(r.writer.out.Size()) {
		r.writer.write([]wordBlock{b})
	}
	r.held = 0
}

// odfPlace is where blocks stand.
type odfPlace struct {
	emit   func(wordBlock)
	item   *odfItem     // the innermost, in a list
	counts *slideCounts // of a shape on a slide
}

// gather returns the blocks in an element that has a flow of its own, as a cell has.
func (r *odfReader) gather(e zipped.Element) (blocks []wordBlock) {
	at := odfPlace{emit: func(b wordBlock) { blocks = append(blocks, b) }}
	if r.slide != nil {
		at.counts = &slideCounts{}
	}
	r.blocks(e, at)
	return blocks
}

// unshown are the elements whose text is no part of what a document shows.
var unshown = []string{"tracked-changes", "annotation", "forms", "ruby-text", "binary-data", "script", "number", "table-source"}

func (r *odfReader) isHidden(e zipped.Element) bool {
	isDescription := e.Name == "desc" || e.Name == "title" && e.Space != textSpace
	return isDescription || slices.Contains(unshown, e.Name) || e.Is("is-hidden") || e.Get("display") == "none" || e.Get("display") == "printer"
}

const textSpace = "urn:oasis:names:tc:opendocument:xmlns:text:1.0"

func (r *odfReader) blocks(parent zipped.Element, at odfPlace) {
	for e := range parent.Content() {
		switch {
		case e.Name == "" || r.isHidden(e):
		case e.Name == "p", e.Name == "h":
			r.paragraph(e, at)
		case e.Name == "list":
			r.list(e, at)
		case e.Name == "numbered-paragraph":
			r.numberedParagraph(e, at)
		case e.Name == "table":
			at.emit(r.table(e))
		case e.Name == "object":
			b := wordBlock{outline: bodyOutline}
			b.text.add(look{isEquation: true}, r.formula(e))
			at.emit(b)
		default:
			r.blocks(e, at)
		}
	}
}

func (r *odfReader) table(table zipped.Element) (b wordBlock) {
	for row := range table.Find("table-row") {
		before := r.held
		if cells := r.cells(row); len(cells) > 0 && isShown(row) {
			size := r.held - before
			for range repeats(row, "number-rows-repeated") {
				if b.rows = append(b.rows, cells); !r.hold(size) {
					break
				}
			}
		}
	}
	return b
}

// cells returns those of a row, or nil if none has content.
func (r *odfReader) cells(row zipped.Element) (cells []wordCell) {
	spanned, isEmpty := 0, true // spanned are the covered cells that the one before stands for
	for e := range row.Find("table-cell", "covered-table-cell") {
		count, before := min(repeats(e, "number-columns-repeated"), lastColumn), r.held
		cell := wordCell{columns: 1}
		if e.Name == "table-cell" {
			cell = wordCell{blocks: r.gather(e), columns: repeats(e, "number-columns-spanned")}
			spanned, isEmpty = cell.columns-1, isEmpty && len(cell.blocks) == 0
		} else {
			count, spanned = count-spanned, max(spanned-count, 0)
		}
		if len(cell.blocks) == 0 {
			count = min(count, maxGap)
		}
		for size := r.held - before; count > 0 && r.hold(size); count-- {
			cells = append(cells, cell)
		}
	}
	if isEmpty {
		return nil
	}
	return cells
}

func repeats(e zipped.Element, attribute string) int { return max(e.Number(attribute, 1), 1) }

// isShown reports whether a row or column is neither collapsed nor filtered out.
func isShown(e zipped.Element) bool { return cmp.Or(e.Get("visibility"), "visible") == "visible" }

func (r *odfReader) slides(presentation zipped.Element) {
	number := 0
	for page := range presentation.Find("page") {
		number++
		if r.styles.get("drawing-page", page.Get("style-name"), "visibility") == "hidden" {
			continue
		}
		r.slide, r.held = &slide{number: number}, 0
		r.shapes(page, r.slide)
		r.slide.writeTo(&r.writer)
		r.file.Fits(r.writer.out.Size())
	}
}

func (r *odfReader) shapes(group zipped.Element, s *slide) {
	for e := range group.Content() {
		switch {
		case e.Name == "" || r.isHidden(e) || e.Is("placeholder"):
		case e.Name == "g", e.Name == "a":
			r.shapes(e, s)
		case e.Name == "notes":
			var notes slide
			r.shapes(e, &notes)
			s.notes = notes.body
		default:
			s.add(e.Get("class"), r.gather(e))
		}
	}
}
