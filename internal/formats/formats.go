// Package formats reads the text of a file in any of the formats that thresh knows.
package formats

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/thresh/thresh/internal/extract"
	"github.com/thresh/thresh/internal/textfile"
)

// Limits on one PDF or Office file.
const (
	maxTime     = time.Minute
	maxUnpacked = 256 << 20
	maxText     = 64 << 20
)

var errTooMuchText = fmt.Errorf("too large: over %d MiB of text", maxText>>20)

// Reader is safe for concurrent use. Its zero value is ready.
type Reader struct{ pdf pdfEngine }

// Close frees the PDF engine, if it was started.
func (r *Reader) Close() error { return r.pdf.close() }

// Read returns what a file says. A file that makes a parser panic gives an error like any other.
func (r *Reader) Read(ctx context.Context, f Format, body []byte, contentType string, s extract.Selectors) (doc *extract.Document, err error) {
	defer func() {
		if p := recover(); p != nil {
			doc, err = nil, fmt.Errorf("the %s file could not be read: %v", f, p)
		}
	}()
	switch f {
	case HTML:
		return extract.HTML(body, contentType, s)
	case PDF:
		return r.pdf.read(ctx, body)
	case Office:
		return readOffice(body)
	}
	if charset := extract.DeclaredCharset(contentType); charset != "" && charset != "utf-8" {
		body = extract.Decode(body, extract.Charset(body, contentType))
	}
	switch text := textfile.Decode(body); f {
	case Markdown:
		return readMarkdown(text)
	case CSV:
		return readCSV(text), nil
	default:
		return extract.Plain(text), nil
	}
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A---\n(\w+:.*?)\n---\n`)
	titleKey    = regexp.MustCompile(`(?m)^title:\s*["']?(.*?)["']?$`)
)

// maxMarkdownLine bounds the line that is parsed as Markdown, which takes quadratic time on some.
const maxMarkdownLine = 20_000

func readMarkdown(text string) (*extract.Document, error) {
	for line := range strings.Lines(text) {
		if len(line) > maxMarkdownLine {
			return extract.Plain(text), nil
		}
	}
	var title string
	if m := frontMatter.FindStringSubmatch(text); m != nil {
		if t := titleKey.FindStringSubmatch(m[1]); t != nil {
			title = extract.Clean(t[1])
		}
		text = text[len(m[0]):]
	}
	var page bytes.Buffer
	// Inline HTML is passed on for its text. The page is never shown.
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := markdown.Convert([]byte(text), &page); err != nil {
		return nil, err
	}
	whole, err := extract.NewSelectors("body", "")
	if err != nil {
		return nil, err
	}
	doc, err := extract.HTML(page.Bytes(), "text/html; charset=utf-8", whole)
	if err == nil {
		doc.Title = cmp.Or(title, doc.Headline)
	}
	return doc, err
}

// readCSV gives a block for each row. A file that is no table after all is read as text.
func readCSV(text string) *extract.Document {
	in := bufio.NewReaderSize(strings.NewReader(text), textfile.SampleSize)
	delimiter, _ := textfile.Delimiter(in)
	doc := &extract.Document{}
	for row, err := range textfile.Rows(in, "", delimiter) {
		if err != nil {
			return extract.Plain(text)
		}
		doc.Add(extract.Row, strings.Join(row.Cells, "\t"))
	}
	return doc
}
