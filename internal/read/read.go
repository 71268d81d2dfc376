// Package read reads the text of a file in any of the formats that thresh knows.
package read

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"

	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/read/office"
	"github.com/thresh/thresh/internal/read/pdf"
	"github.com/thresh/thresh/internal/textfile"
)

// Reader is safe for concurrent use. Its zero value is ready.
type Reader struct{ pdf pdf.Engine }

// Close frees the PDF engine, if it was started.
func (r *Reader) Close() error { return r.pdf.Close() }

// Read returns what a file says. A file that makes a parser panic gives an error like any other.
func (r *Reader) Read(ctx context.Context, f document.Format, body []byte, contentType string, s html.Selectors) (doc *document.Document, err error) {
	defer func() {
		if p := recover(); p != nil {
			doc, err = nil, fmt.Errorf("the %s file could not be read: %v", f, p)
		}
	}()
	switch f {
	case document.HTML:
		return html.Read(body, contentType, s)
	case document.PDF:
		return r.pdf.Read(ctx, body)
	case document.Office:
		return office.Read(body)
	}
	if charset := html.DeclaredCharset(contentType); charset != "" && charset != "utf-8" {
		body = html.Decode(body, html.Charset(body, contentType))
	}
	switch text := textfile.Decode(body); f {
	case document.Markdown:
		return readMarkdown(text)
	case document.CSV:
		return readCSV(text), nil
	default:
		return document.Plain(text), nil
	}
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A---\n(\w+:.*?)\n---\n`)
	titleKey    = regexp.MustCompile(`(?m)^title:\s*["']?(.*?)["']?$`)
)

// maxMarkdownLine bounds the line that is parsed as Markdown, which takes quadratic time on some.
const maxMarkdownLine = 20_000

func readMarkdown(text string) (*document.Document, error) {
	for line := range strings.Lines(text) {
		if len(line) > maxMarkdownLine {
			return document.Plain(text), nil
		}
	}
	var title string
	if m := frontMatter.FindStringSubmatch(text); m != nil {
		if t := titleKey.FindStringSubmatch(m[1]); t != nil {
			title = document.Clean(t[1])
		}
		text = text[len(m[0]):]
	}
	var page bytes.Buffer
	// Inline HTML is passed on for its text. The page is never shown.
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(renderer.WithUnsafe()))
	if err := markdown.Convert([]byte(text), &page); err != nil {
		return nil, err
	}
	whole, err := html.NewSelectors("body", "")
	if err != nil {
		return nil, err
	}
	doc, err := html.Read(page.Bytes(), "text/html; charset=utf-8", whole)
	if err == nil {
		doc.Title = cmp.Or(title, doc.Headline)
	}
	return doc, err
}

// readCSV gives a block for each row. A file that is no table after all is read as text.
func readCSV(text string) *document.Document {
	in := bufio.NewReaderSize(strings.NewReader(text), textfile.SampleSize)
	delimiter, _ := textfile.Delimiter(in)
	doc := &document.Document{}
	for row, err := range textfile.Rows(in, "", delimiter) {
		if err != nil {
			return document.Plain(text)
		}
		doc.Add(document.Row, strings.Join(row.Cells, "\t"))
	}
	return doc
}
