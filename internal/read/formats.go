package read

import (
	"context"
	"slices"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/epub"
	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/read/office"
	"github.com/thresh/thresh/internal/read/zipped"
)

// format is all that thresh knows of a kind of file. To read another kind, add a row to formats.
//
// Only HTML is special to the other stages: it alone may be rendered, has a main text that is less than the
// whole, and wins among copies.
type format struct {
	name       document.Format // it is stored
	types      []string        // media types in lower case; the first is exported
	extensions []string
	files      []string // names that are of this format whatever their extension
	mark       string   // what a binary format starts with, or what [zipped.File.HasMark] finds in a zipped one

	// A format has one of these readers.
	read  func(*Reader, context.Context, *model.Response) (*document.Document, error)
	unzip func(*zipped.File) *document.Document
}

const (
	openXML      = "application/vnd.openxmlformats-officedocument."
	openDocument = "application/vnd.oasis.opendocument."
)

var formats = []format{
	{name: document.HTML, types: []string{"text/html", "application/xhtml+xml"}, extensions: []string{".html", ".htm", ".xhtml"}, read: (*Reader).readHTML},
	{name: document.Text, types: []string{"text/plain"}, read: (*Reader).readText},
	{name: "markdown", types: []string{"text/markdown", "text/x-markdown"}, extensions: []string{".md", ".markdown"}, files: []string{"llms.txt", "llms-full.txt"}, read: decoded(readMarkdown)},
	{name: "csv", types: []string{"text/csv", "application/csv"}, extensions: []string{".csv"}, read: decoded(readCSV)},
	{name: "tsv", types: []string{"text/tab-separated-values"}, extensions: []string{".tsv"}, read: decoded(readCSV)},
	{name: "pdf", types: []string{"application/pdf"}, extensions: []string{".pdf"}, mark: "%PDF-", read: (*Reader).readPDF},
	{name: "docx", types: []string{openXML + "wordprocessingml.document"}, extensions: []string{".docx"}, mark: "word/document", unzip: office.Word},
	{name: "xlsx", types: []string{openXML + "spreadsheetml.sheet"}, extensions: []string{".xlsx"}, mark: "xl/workbook.xml", unzip: office.Workbook},
	{name: "pptx", types: []string{openXML + "presentationml.presentation"}, extensions: []string{".pptx"}, mark: "ppt/presentation.xml", unzip: office.Presentation},
	{name: "odt", types: []string{openDocument + "text"}, extensions: []string{".odt"}, mark: openDocument + "text", unzip: office.OpenDocument},
	{name: "ods", types: []string{openDocument + "spreadsheet"}, extensions: []string{".ods"}, mark: openDocument + "spreadsheet", unzip: office.OpenDocument},
	{name: "odp", types: []string{openDocument + "presentation"}, extensions: []string{".odp"}, mark: openDocument + "presentation", unzip: office.OpenDocument},
	{name: "epub", types: []string{"application/epub+zip"}, extensions: []string{".epub"}, mark: "application/epub+zip", unzip: epub.Read},
}

// anyZipped stands for a zipped format while only the start of the file is known. Earlier releases stored it.
const anyZipped document.Format = "office"

// find returns the first format that passes a test, or the zero value.
func find(test func(format) bool) format {
	if i := slices.IndexFunc(formats, test); i >= 0 {
		return formats[i]
	}
	return format{}
}

func named(name document.Format) format { return find(func(f format) bool { return f.name == name }) }

func (f format) isText() bool { return f.name != "" && f.mark == "" }

// Formats returns the names of those that can be read.
func Formats() (names []document.Format) {
	for _, f := range formats {
		names = append(names, f.name)
	}
	return names
}

// IsText reports whether the files of a format are texts in some charset.
func IsText(name document.Format) bool { return named(name).isText() }

// MediaType returns that of the format in which a page was read, whatever its server called it.
func MediaType(p *model.Page) string {
	f := named(p.Format)
	if p.Format == anyZipped {
		f = newLabels(p.ContentType, p.URL).zipped()
	}
	if f.name == "" {
		return "application/zip"
	}
	return f.types[0]
}

func (r *Reader) readHTML(_ context.Context, res *model.Response) (*document.Document, error) {
	return html.Read(res.Body, res.Header.Get("Content-Type"), r.selectors.forURL(res.URL))
}

func (r *Reader) readPDF(ctx context.Context, res *model.Response) (*document.Document, error) {
	return r.pdf.Read(ctx, res.Body)
}

// decoded makes a reader of bytes from one of text.
func decoded(read func(text string) (*document.Document, error)) func(*Reader, context.Context, *model.Response) (*document.Document, error) {
	return func(_ *Reader, _ context.Context, res *model.Response) (*document.Document, error) {
		return read(textfile.DecodeAs(res.Body, res.Header.Get("Content-Type")))
	}
}
