package office

import (
	"regexp"

	"github.com/thresh/thresh/internal/model/document"
)

// slide is one of PPTX or ODP. Its shapes stay in the order of the file, which is the one that a screen reader follows.
type slide struct {
	number      int // from 1, hidden slides counted
	title       spans
	body, notes []wordBlock
}

// A shape that stands for one of these is placed by its part in the slide. Each format has its own name for it.
var (
	titleShapes   = regexp.MustCompile(`^(title|ctrTitle)$`)
	numberShapes  = regexp.MustCompile(`^(sldNum|page-number)$`)
	runningShapes = regexp.MustCompile(`^(dt|hdr|ftr|date-time|header|footer)$`)
)

// add takes the content of a shape. What every slide repeats is taken from the first alone.
func (s *slide) add(kind string, blocks []wordBlock) {
	switch {
	case len(blocks) == 0, numberShapes.MatchString(kind), runningShapes.MatchString(kind) && s.number != 1:
	case titleShapes.MatchString(kind):
		for _, b := range blocks {
			s.title = append(s.title, b.text...)
			s.title.add(look{}, " ")
		}
	default:
		s.body = append(s.body, frame(wordCell{blocks: blocks}))
	}
}

// writeTo adds the title as a heading, the other shapes, and then the speaker's notes as a quotation.
func (s *slide) writeTo(w *wordWriter) {
	w.out.Page = s.number
	w.write([]wordBlock{{text: s.title}})
	w.write(s.body)
	w.out.Open(document.Element{Kind: document.Quote})
	w.write(s.notes)
	w.out.Close()
}

// stockTitle is what the program calls a presentation until its author does: "PowerPoint Presentation", "Slide 1".
var stockTitle = regexp.MustCompile(`^(\pL+ ){0,2}PowerPoint([ -]\pL+)?$|^(Slide|Folie|Diapositiv[ae]|Dia|Слайд) 1$`)

// slideCounts numbers the paragraphs of one shape. A series goes on until its level has a paragraph of another
// kind, or one comes that lies further out.
type slideCounts [listDepths]struct {
	series string
	count  int
}

// listDepths is how many levels a list has in OpenDocument. DrawingML has one less.
const listDepths = 10

// next returns how many paragraphs of its series have come before one.
func (c *slideCounts) next(depth int, series string) int {
	clear(c[depth+1:])
	if c[depth].series != series {
		c[depth].series, c[depth].count = series, 0
	}
	c[depth].count++
	return c[depth].count - 1
}
