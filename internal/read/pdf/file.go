package pdf

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/thresh/thresh/internal/model/document"
)

// minPageSize is the fewest bytes that a page of its own can take, even compressed. A file that
// claims more pages has a wrong count, or a page tree that leads to the same pages again and again.
const minPageSize = 10

// The codes of FPDF_GetLastError for a file that needs a password, or has an unknown cipher.
const errPassword, errSecurity = 4, 5

// file is an open PDF.
type file struct {
	*library
	handle   uint64
	form     uint64 // 0 if it has none
	lastPage uint64
	fonts    map[string]*font
	tagsLeft int // how many more tags may be visited
}

// page is what a page says, turned so that most of it is upright.
type page struct {
	box
	number int
	spans  []span // in the order in which they are drawn
}

// readFile reads the pages that can be read, and warns of the others.
func readFile(l *library, body []byte) (*document.Document, error) {
	f, err := open(l, body)
	if err != nil {
		return nil, err
	}
	count := f.number("FPDF_GetPageCount", f.handle)
	maxText := document.Allowance(len(body), document.MaxText)
	tried := min(count, len(body)/minPageSize)
	var pages []*page
	var size, firstLost int
	var fault error
	for n := 1; n <= tried && f.ctx.Err() == nil; n++ {
		p, err := f.page(n)
		if err != nil {
			firstLost, fault = cmp.Or(firstLost, n), cmp.Or(fault, err)
			continue
		}
		pages = append(pages, p)
		for _, s := range p.spans {
			size += len(s.text)
		}
		if size > maxText {
			return nil, document.TooMuchText(maxText)
		}
	}
	if err := f.ctx.Err(); err != nil {
		return nil, err
	}
	doc := compose(pages, f.outline())
	f.describe(doc)
	switch {
	case len(pages) == count:
	case len(doc.Blocks) > 0:
		doc.Warning = lostPages(cmp.Or(firstLost, tried+1), count-len(pages), count)
	default:
		return nil, cmp.Or(fault, errors.New("the PDF is broken: it claims more pages than it can hold"))
	}
	return doc, nil
}

func open(l *library, body []byte) (*file, error) {
	f := &file{library: l, fonts: map[string]*font{}}
	if f.handle = l.call("FPDF_LoadMemDocument", l.store(body), uint64(len(body)), 0); f.handle == 0 {
		if code := l.call("FPDF_GetLastError"); code == errPassword || code == errSecurity {
			return nil, errors.New("the PDF is encrypted")
		}
		return nil, cmp.Or(l.fault, errors.New("the PDF is broken: incorrect format"))
	}
	if f.call("FPDFCatalog_IsTagged", f.handle) != 0 {
		f.tagsLeft = maxTagVisits
	}
	f.openForm()
	return f, l.fault
}

func (f *file) page(number int) (*page, error) {
	handle := f.call("FPDF_LoadPage", f.handle, uint64(number-1))
	if handle == 0 {
		return nil, cmp.Or(f.takeFault(), errors.New("the PDF is broken: incorrect page"))
	}
	// The last page is closed only now, or PDFium would drop the fonts that both use, and parse them again.
	f.call("FPDF_ClosePage", f.lastPage)
	f.lastPage = handle

	glyphs := f.glyphs(handle)
	turns := turnUpright(glyphs)
	f.call("FPDF_GetPageBoundingBox", handle, f.out)
	p := &page{box: f.rect().turned(turns), number: number}
	p.spans = fillIn(spansOf(glyphs, turns), f.fields(handle, turns))
	return p, f.takeFault()
}

// compose makes the document of a file's pages.
func compose(pages []*page, outline []bookmark) *document.Document {
	body := bodyType(pages)
	dropRunningHeads(pages, body)
	var columns []column
	for _, p := range pages {
		columns = append(columns, layOut(p)...)
	}
	blocks := blocksOf(columns, body)
	markHeadings(blocks, outline, body)
	return write(blocks, newSpelling(blocks))
}

func lostPages(first, lost, all int) string {
	if lost == 1 {
		return fmt.Sprintf("page %d of the PDF's %d could not be read, and is left out", first, all)
	}
	return fmt.Sprintf("%d of the PDF's %d pages could not be read, and are left out; the first is page %d", lost, all, first)
}
