package office

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/thresh/thresh/internal/read/zipped"
)

// paragraphs reads a body of text in DrawingML (ECMA-376 part 1, section 21.1).
func (r *presentationReader) paragraphs(body zipped.Element, levels bullets) (blocks []wordBlock) {
	var counts slideCounts
	for p := range body.Find("lstStyle", "p") {
		if p.Name == "lstStyle" {
			levels = levels.with(p)
			continue
		}
		b, mark := wordBlock{outline: bodyOutline}, levels[0]
		for e := range p.Find("pPr", "r", "fld", "br", "oMath", "Fallback") {
			switch e.Name {
			case "pPr":
				b.mark.depth = min(max(e.Number("lvl", 0), 0), len(bulletLevels)-1)
				mark = levels[b.mark.depth].with(e)
			case "br":
				b.text.add(look{}, "\n")
			case "oMath":
				var math equation
				r.spell(&math, e, nil)
				r.write(&b.text, look{isEquation: true}, math.String())
			case "r", "fld":
				l, text := r.run(e)
				r.write(&b.text, l, text)
			}
		}
		if !b.text.isBlank() { // An empty paragraph shows no number.
			b.mark.isListed = mark.kind != "" && mark.kind != "buNone"
			b.mark.label = mark.label(counts.next(b.mark.depth, fmt.Sprint(mark)))
		}
		if !b.text.isBlank() || len(blocks) > 0 {
			blocks = append(blocks, b)
			r.hold(0)
		}
	}
	return blocks
}

func (r *presentationReader) write(to *spans, l look, text string) {
	if text != "" {
		to.add(l, text)
		r.hold(len(text) + len(l.link))
	}
}

func (r *presentationReader) run(run zipped.Element) (l look, text string) {
	fonts := map[string]string{}
	for e := range run.Find("rPr", "t") {
		if e.Name == "t" {
			text += unescape(e.Text())
			break
		}
		shift := strings.Trim(e.Get("baseline"), "0%.")
		l = look{bold: e.Is("b"), italic: e.Is("i"), struck: e.Get("strike") != "" && e.Get("strike") != "noStrike"}
		l.lowered = strings.HasPrefix(shift, "-")
		l.raised = shift != "" && !l.lowered
		for property := range e.Find("latin", "sym", "hlinkClick") {
			if property.Name != "hlinkClick" {
				fonts[property.Name] = property.Get("typeface")
			} else if property.Get("action") == "" { // An action leads to a slide or a program.
				l.link = r.related.byID[property.Get("id")]
			}
		}
	}
	l.monospace = monospaceFont.MatchString(fonts["latin"])
	var shown strings.Builder
	for _, c := range strings.ReplaceAll(text, "\v", "\n") {
		if c >= privateCodes && c <= privateCodes+0xFF && fonts["sym"] != "" { // Only these are drawn in the font for symbols.
			shown.WriteString(inFont(fonts["sym"], string(c)))
		} else {
			shown.WriteRune(c)
		}
	}
	return l, inFont(fonts["latin"], shown.String())
}

// spell shows the content of an element to an equation.
func (r *presentationReader) spell(math *equation, parent zipped.Element, open []string) {
	for e := range parent.Content() {
		if e.Name == "" {
			r.file.Fail(math.visit(xml.CharData(e.Data), open))
			continue
		}
		r.hold(0)
		inside := append(open, e.Name) //nolint:gocritic // It is a stack.
		r.file.Fail(math.visit(xml.StartElement{Attr: e.Attributes}, inside))
		r.spell(math, e, inside)
		r.file.Fail(math.visit(xml.EndElement{}, inside))
	}
}
