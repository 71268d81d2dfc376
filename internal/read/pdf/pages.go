package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/thresh/thresh/internal/model/document"
)

// minPageSize is the fewest bytes that a page of its own can take, even compressed. A file that
// claims more pages has a wrong count, or a page tree that leads to the same pages again and again.
const minPageSize = 10

// PDFium marks a hyphen at a line's end with either of two codes.
var pdfText = strings.NewReplacer("\x02", "", "\ufffe", "", "\r\n", "\n")

// readFile reads the pages that can be read, and warns of the others.
func readFile(ctx context.Context, instance pdfium.Pdfium, body []byte) (*document.Document, error) {
	file, err := instance.OpenDocument(&requests.OpenDocument{File: &body})
	if err != nil {
		return nil, explain(err)
	}
	pages, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil {
		return nil, explain(err)
	}
	var out document.Builder
	maxText := document.Allowance(len(body), document.MaxText)
	tried := min(pages.PageCount, len(body)/minPageSize)
	var size, read, firstLost int
	var fault error
	for i := 0; i < tried && ctx.Err() == nil; i++ {
		index := &requests.PageByIndex{Document: file.Document, Index: i}
		page, err := instance.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: index}})
		if err != nil {
			firstLost = cmp.Or(firstLost, i+1)
			fault = cmp.Or(fault, err)
			continue
		}
		read++
		size += len(page.Text)
		if size > maxText {
			return nil, document.TooMuchText(maxText)
		}
		out.Page = i + 1
		addParagraphs(&out, strings.Split(pdfText.Replace(page.Text), "\n"))
	}
	doc := out.Document()
	title, err := instance.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: file.Document, Tag: "Title"})
	if err == nil { // A title is optional.
		doc.Title = document.Clean(title.Value)
	}
	switch {
	case read == pages.PageCount:
	case len(doc.Blocks) > 0:
		doc.Warning = lostPages(cmp.Or(firstLost, tried+1), pages.PageCount-read, pages.PageCount)
	case fault != nil:
		return nil, explain(fault)
	default:
		return nil, errors.New("the PDF is broken: it claims more pages than it can hold")
	}
	return doc, nil
}

func lostPages(first, lost, all int) string {
	if lost == 1 {
		return fmt.Sprintf("page %d of the PDF's %d could not be read, and is left out", first, all)
	}
	return fmt.Sprintf("%d of the PDF's %d pages could not be read, and are left out; the first is page %d", lost, all, first)
}

// fullLinePercent is the share of a page's longest line from which a line counts as full.
const fullLinePercent = 70

// addParagraphs joins a page's lines. A line well short of the longest ends a paragraph.
func addParagraphs(out *document.Builder, lines []string) {
	longest := 0
	for _, line := range lines {
		longest = max(longest, len(line))
	}
	start := 0
	for i, line := range lines {
		isShort := len(line)*100 < longest*fullLinePercent
		if isShort || i == len(lines)-1 {
			out.Add(document.Element{Kind: document.Paragraph}, document.Clean(strings.Join(lines[start:i+1], " ")))
			start = i + 1
		}
	}
}
