package crawler

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/source/archive"
)

// ImportOptions say how documents are imported.
type ImportOptions struct {
	NoDedup bool // keep these documents for good

	// Field says where a record's text is, as --field does. Several are given one on each line.
	Field string
}

// Import runs files, folders, JSON Lines, Parquet, WARC and WACZ through the pipeline, and then
// settles. A bad record is logged and counted, and the rest go on.
func (c *Crawler) Import(ctx context.Context, paths []string, o ImportOptions) (Progress, error) {
	source := archive.Source{
		Detect:   read.Detect,
		Paths:    paths,
		Stdin:    c.options.Stdin,
		Fields:   strings.FieldsFunc(o.Field, func(r rune) bool { return r == '\n' }),
		Limit:    int64(c.config.Fetch.MaxBody),
		Skip:     c.config.Store.Data,
		Resolver: weburl.Resolver{Ignore: c.config.Scope.IgnoreParams},
	}
	return c.importRecords(ctx, source.Records(), o)
}

func (c *Crawler) importRecords(ctx context.Context, records iter.Seq[model.Response], o ImportOptions) (Progress, error) {
	if c.options.ReadOnly {
		return Progress{}, ErrReadOnly
	}
	p, err := c.writer.Import(ctx, records, o.NoDedup, c.report)
	return progressOf(p), err
}

// Document is one to import.
type Document struct {
	URL string // any URI, such as https://example.org/a or db:articles/17

	Body        []byte
	ContentType string // such as text/html or application/pdf; empty is plain text in UTF-8

	Title, Lang string                     // these beat what the body says
	FetchedAt   time.Time                  // zero is now; a document never replaces a newer one
	Fields      map[string]json.RawMessage // they come back in [Page]
}

// ImportDocuments is [Crawler.Import] for documents that the program has. The sequence is read on
// another goroutine, and may reuse its buffers.
func (c *Crawler) ImportDocuments(ctx context.Context, documents iter.Seq[Document], o ImportOptions) (Progress, error) {
	return c.importRecords(ctx, func(yield func(model.Response) bool) {
		number := 0
		for d := range documents {
			number++
			record := model.Response{Place: fmt.Sprint("document ", number)}
			record.Err = c.fill(&record, d)
			if !yield(record) {
				return
			}
		}
	}, o)
}

func (c *Crawler) fill(record *model.Response, d Document) (err error) {
	record.URL, err = archive.Address(d.URL, weburl.Resolver{Ignore: c.config.Scope.IgnoreParams})
	if err != nil {
		return err
	}
	if limit := int64(c.config.Fetch.MaxBody); int64(len(d.Body)) > limit {
		return reason.TooLarge(limit)
	}
	record.Header = http.Header{"Content-Type": {d.ContentType}}
	record.Body = append([]byte{}, d.Body...)
	if d.ContentType == "" {
		record.SetRecord(document.Text, record.Body)
	}
	record.Title = document.Clean(d.Title)
	record.Lang = document.Clean(d.Lang)
	record.Time = d.FetchedAt
	if len(d.Fields) == 0 {
		return nil
	}
	fields, err := json.Marshal(d.Fields)
	record.Fields = string(fields)
	return err
}
