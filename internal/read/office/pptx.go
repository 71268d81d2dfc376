package office

import (
	"cmp"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/zipped"
)

// A presentation (ECMA-376 part 1, section 19) lists its slides. A slide is a tree of shapes, and refers to
// its notes and to a layout, which refers to a master.
const presentationPart = "ppt/presentation.xml"

type presentationReader struct {
	file    *zipped.File
	out     document.Builder
	layouts map[string]layout // by part
	held    int               // bytes that the open slide takes

	related relationships // of the open part
	layout  layout
}

// Presentation reads a PPTX file.
func Presentation(f *zipped.File) *document.Document {
	r := presentationReader{file: f, layouts: map[string]layout{}}
	f.Require(presentationPart)
	slides, listed := relationshipsOf(f, presentationPart), map[string]bool{}
	for e := range f.XML(presentationPart).Find("sldId") {
		// Sections list the slides again, without a relationship.
		if part := slides.byID[e.Get("id")]; part != "" && !listed[part] && f.Require(part) {
			listed[part] = true
			r.readSlide(part, len(listed))
		}
	}
	doc := described(r.out.Document(), f.Parts)
	if stockTitle.MatchString(doc.Title) {
		doc.Title = ""
	}
	return doc
}

// relationships are the targets that a part refers to: the address of a hyperlink, or else the name of a part.
type relationships struct{ byID, byType map[string]string }

func relationshipsOf(f *zipped.File, part string) (r relationships) {
	r.byID, r.byType = wordRelationships(f.Parts, part)
	return r
}

func (r *presentationReader) readSlide(part string, number int) {
	r.related, r.held = relationshipsOf(r.file, part), 0
	r.layout = r.layoutIn(r.related.byType["slideLayout"])
	s, notes := slide{number: number}, slide{}
	for root := range r.file.XML(part).Find("sld") {
		if isOff(cmp.Or(root.Get("show"), "true")) {
			return
		}
		r.shapes(root, &s)
	}
	if part := r.related.byType["notesSlide"]; part != "" {
		r.related, r.layout = relationshipsOf(r.file, part), nil
		r.shapes(r.file.XML(part), &notes)
	}
	s.notes = notes.body
	s.writeTo(&wordWriter{out: &r.out})
	r.file.Fits(r.out.Size())
}

func (r *presentationReader) hold(size int) {
	r.held += gatheredSize + size
	r.file.Fits(r.held)
}

// shapes reads those of a slide or a group.
func (r *presentationReader) shapes(group zipped.Element, s *slide) {
	for e := range group.Find("cNvPr", "sp", "graphicFrame", "grpSp", "AlternateContent", "pic", "cxnSp", "contentPart") {
		switch e.Name {
		case "cNvPr":
			if e.Is("hidden") {
				return
			}
		case "sp", "graphicFrame":
			r.shape(e, s)
		case "grpSp":
			r.shapes(e, s)
		case "AlternateContent": // Its branches say the same, so the first with any text is taken.
			before := r.held
			for branch := range e.Find("Choice", "Fallback") {
				if r.held == before {
					r.shapes(branch, s)
				}
			}
		}
	}
}

func (r *presentationReader) shape(shape zipped.Element, s *slide) {
	var kind string
	var inherited bullets
	var blocks []wordBlock
	for e := range shape.Find("cNvPr", "ph", "txBody", "tbl", "relIds") {
		switch e.Name {
		case "cNvPr":
			if e.Is("hidden") {
				return
			}
		case "ph":
			kind, inherited = e.Get("type"), r.layout.of(e)
		case "txBody":
			blocks = append(blocks, r.paragraphs(e, inherited)...)
		case "tbl":
			blocks = append(blocks, r.table(e))
		case "relIds":
			blocks = append(blocks, r.diagram(r.related.byID[e.Get("dm")])...)
		}
	}
	s.add(kind, blocks)
}

func (r *presentationReader) table(table zipped.Element) (b wordBlock) {
	for tr := range table.Find("tr") {
		var row []wordCell
		for tc := range tr.Find("tc") {
			cell := wordCell{columns: tc.Number("gridSpan", 1)}
			if tc.Is("hMerge") { // The cell before it spans its column.
				continue
			}
			if !tc.Is("vMerge") {
				cell.blocks = r.paragraphs(tc, bullets{})
			}
			row = append(row, cell)
			r.hold(0)
		}
		b.rows = append(b.rows, row)
		r.hold(0)
	}
	return b
}

// diagram returns the texts of SmartArt (section 21.4).
func (r *presentationReader) diagram(part string) (blocks []wordBlock) {
	for point := range r.file.XML(part).Find("pt") {
		if point.Get("type") != "pres" { // Such a point only lays out another.
			blocks = append(blocks, r.paragraphs(point, bullets{})...)
		}
	}
	return blocks
}
