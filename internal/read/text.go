package read

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/html"
)

// readText cuts a plain text into paragraphs, and keeps its white space for the export.
func (*Reader) readText(_ context.Context, res *model.Response) (*document.Document, error) {
	text := textfile.DecodeAs(res.Body, res.Header.Get("Content-Type"))
	doc := document.Plain(text)
	if res.IsRecord {
		text = string(res.Body)
	}
	doc.KeepAsWritten(text)
	return doc, nil
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A---\n(\w+:.*?)\n---\n`)
	titleKey    = regexp.MustCompile(`(?m)^title:\s*["']?(.*?)["']?$`)
)

// bareURLs makes links of them, as GitHub does. The library's own pattern leaves out an intranet's hosts, which have no dot.
var bareURLs = extension.NewLinkify(extension.WithLinkifyURLRegexp(regexp.MustCompile(`^https?://[\w.:-]+(?:[/?#][-\w@:%+.~#$!?&/=();,']*)?`)))

// maxMarkdownLine bounds the line that is parsed as Markdown, which takes quadratic time on some.
const maxMarkdownLine = 20_000

const utf8HTML = "text/html; charset=utf-8"

// markdownAsHTML returns nil for a text that is not to be parsed.
func markdownAsHTML(text string) []byte {
	for line := range strings.Lines(text) {
		if len(line) > maxMarkdownLine {
			return nil
		}
	}
	page := bytes.NewBufferString("<body>")
	// Inline HTML is passed on for its text. The page is never shown.
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList, bareURLs), goldmark.WithRendererOptions(renderer.WithUnsafe()))
	_ = parser.Convert([]byte(text), page) // A buffer takes all.
	return page.Bytes()
}

func readMarkdown(text string) (*document.Document, error) {
	title, rest := cutFrontMatter(text)
	page := markdownAsHTML(rest)
	if page == nil {
		return document.Plain(text), nil
	}
	doc, err := html.Read(page, utf8HTML, html.WholeBody())
	if err != nil {
		return nil, err
	}
	doc.Title = cmp.Or(title, doc.Headline)
	return doc, nil
}

func cutFrontMatter(text string) (title, rest string) {
	matter := frontMatter.FindStringSubmatch(text)
	if matter == nil {
		return "", text
	}
	if key := titleKey.FindStringSubmatch(matter[1]); key != nil {
		title = document.Clean(key[1])
	}
	return title, text[len(matter[0]):]
}

// delimiterHint is a first line that tells Excel the delimiter, and is no row.
var delimiterHint = regexp.MustCompile(`^sep=.\n`)

// readCSV gives a block for each row. A file that is no table after all is read as text.
func readCSV(text string) (*document.Document, error) {
	text = text[len(delimiterHint.FindString(text)):]
	in := bufio.NewReaderSize(strings.NewReader(text), textfile.SampleSize)
	delimiter, _ := textfile.Delimiter(in)
	var b document.Builder
	b.Open(document.Element{Kind: document.Table})
	for row, err := range textfile.Rows(in, "", delimiter) {
		if err != nil {
			return document.Plain(text), nil //nolint:nilerr // It is no table.
		}
		b.AddRow(row.Cells)
	}
	return b.Document(), nil
}
