package office

import (
	"cmp"
	"html"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	htmlread "github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/read/zipped"
)

// odfParagraph is one that is being read.
type odfParagraph struct {
	wordBlock
	boxes      []wordBlock // Frames and shapes follow the paragraph that anchors them.
	afterSpace bool
	hasHidden  bool
	isHidden   bool
}

// maxSpaces bounds those that one element stands for.
const maxSpaces = 200

func (r *odfReader) paragraph(e zipped.Element, at odfPlace) {
	style := e.Get("style-name")
	p := odfParagraph{wordBlock: wordBlock{outline: bodyOutline, role: r.styles.get("paragraph", style, odfRole)}, afterSpace: true}
	depth := min(repeats(e, "outline-level"), listDepths) - 1
	if e.Name == "h" || p.role == "title" {
		p.outline = min(depth, bodyOutline-1)
	}
	format := r.styles.apply(odfFormat{}, "paragraph", style)
	notes := len(r.notes)
	r.inline(e, &p, format)
	isBlank := p.text.isBlank()
	if p.isHidden || isBlank && (format.isHidden || p.hasHidden) {
		r.notes = r.notes[:notes]
		return
	}
	if !isBlank || at.counts == nil { // On a slide, an empty paragraph shows no number.
		p.mark = r.markOf(e, at, depth)
	}
	r.hold(len(p.mark.label))
	at.emit(p.wordBlock)
	for _, box := range p.boxes {
		at.emit(box)
	}
}

func (r *odfReader) inline(parent zipped.Element, p *odfParagraph, f odfFormat) {
	for e := range parent.Content() {
		switch {
		case e.Name == "":
			r.characters(p, f, e.Data)
		case e.Name == "hidden-paragraph":
			p.isHidden = p.isHidden || e.Is("is-hidden")
		case r.isHidden(e):
		case e.Name == "span":
			r.inline(e, p, r.styles.apply(f, "text", e.Get("style-name")))
		case e.Name == "a":
			linked := f
			if linked.link = e.Get("href"); strings.HasPrefix(linked.link, "#") {
				linked.link = ""
			}
			r.inline(e, p, linked)
		case f.isHidden:
			p.hasHidden = true
		default:
			r.inlineElement(e, p, f)
		}
	}
}

func (r *odfReader) inlineElement(e zipped.Element, p *odfParagraph, f odfFormat) {
	switch e.Name {
	case "s":
		r.add(p, f.look, strings.Repeat(" ", min(repeats(e, "c"), maxSpaces)))
	case "tab":
		r.add(p, f.look, "\t")
	case "line-break":
		r.add(p, f.look, "\n")
	case "hidden-text": // whose condition does not hold
		r.characters(p, f, cmp.Or(e.Text(), e.Get("string-value")))
	case "bookmark", "bookmark-start":
		p.bookmark = cmp.Or(p.bookmark, e.Get("name"))
	case "note":
		r.note(e, p)
	case "object":
		r.add(p, look{isEquation: true}, r.formula(e))
	case "text-box", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption", "line", "connector", "image":
		if blocks := r.gather(e); len(blocks) > 0 {
			p.boxes = append(p.boxes, frame(wordCell{blocks: blocks}))
		}
	default:
		r.inline(e, p, f)
	}
}

// characters adds text, in which a run of white space is one space (part 3, section 6.1.2).
func (r *odfReader) characters(p *odfParagraph, f odfFormat, data string) {
	if f.isHidden {
		p.hasHidden = true
		return
	}
	text, afterSpace := make([]byte, 0, len(data)), p.afterSpace
	for _, c := range []byte(data) {
		isSpace := c == ' ' || c == '\t' || c == '\n' || c == '\r'
		if !isSpace {
			text = append(text, c)
		} else if !afterSpace {
			text = append(text, ' ')
		}
		afterSpace = isSpace
	}
	r.add(p, f.look, inFont(f.font, string(text)))
	p.afterSpace = afterSpace
}

func (r *odfReader) add(p *odfParagraph, l look, text string) {
	if text != "" && r.hold(len(text)+len(l.link)) {
		p.text.add(l, text)
		p.afterSpace = false
	}
}

// note writes the mark of a footnote or endnote, and keeps its text for the end.
func (r *odfReader) note(note zipped.Element, p *odfParagraph) {
	mark := ""
	for e := range note.Find("note-citation", "note-body") {
		if e.Name == "note-citation" {
			mark = "[" + e.Fact() + "]"
			r.add(p, look{}, mark)
			continue
		}
		before := r.held
		blocks := r.gather(e)
		if len(blocks) > 0 {
			blocks[0].text = append(spans{{text: []byte(mark + " ")}}, blocks[0].text...)
			r.notes = append(r.notes, frame(wordCell{blocks: blocks}))
		}
		r.kept, r.held = r.kept+r.held-before, before
	}
}

// formula returns the text of an embedded object that is MathML, which lies within it or in a part of its own.
func (r *odfReader) formula(object zipped.Element) string {
	part := ""
	if href := object.Get("href"); href != "" {
		part = zipped.Resolve("", href+"/"+contentPart)
		if text, known := r.formulas[part]; known {
			return text
		}
		object = r.file.XML(part)
	}
	var page strings.Builder
	for e := range object.Content() {
		if e.Name == "math" {
			r.writeMath(&page, e)
		} else if e.Name != "" {
			break // It is a chart or the like.
		}
	}
	text := ""
	if page.Len() > 0 {
		doc, err := htmlread.Read([]byte(page.String()), "text/html; charset=utf-8", htmlread.WholeBody())
		if r.file.Fail(err); err == nil {
			text = document.Clean(doc.Text())
		}
	}
	if part != "" {
		r.formulas[part] = text
		r.kept += gatheredSize + len(text)
	}
	return text
}

// writeMath writes MathML as a web page has it: without prefixes, and with brackets in place of <mfenced>.
func (r *odfReader) writeMath(page *strings.Builder, e zipped.Element) {
	if e.Name == "" {
		page.WriteString(html.EscapeString(e.Data))
		return
	}
	if !r.hold(0) || strings.HasPrefix(e.Name, "annotation") {
		return
	}
	opening, between, closing := "<"+e.Name+">", "", "</"+e.Name+">"
	if e.Name == "mfenced" {
		sign := func(name, usual string) string {
			return "<mo>" + html.EscapeString(cmp.Or(e.Get(name), usual)) + "</mo>"
		}
		opening, between, closing = "<mrow>"+sign("open", "("), "<mo>,</mo>", sign("close", ")")+"</mrow>"
	}
	page.WriteString(opening)
	gap := ""
	for child := range e.Content() {
		if child.Name != "" {
			page.WriteString(gap)
			gap = between
		}
		r.writeMath(page, child)
	}
	page.WriteString(closing)
}
