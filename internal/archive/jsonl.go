package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/textfile"
	"github.com/thresh/thresh/internal/weburl"
)

func (r reading) jsonl(raw io.Reader) {
	in, err := textfile.NewReader(raw)
	if err != nil {
		r.fail(err)
		return
	}
	// Escapes can make a line longer than its text.
	for line, err := range textfile.JSON(in, r.file.Place, int(2*r.Limit)+textfile.SampleSize) {
		record := fetch.Response{Err: err} // such an error names its own place
		if err == nil {
			record = fetch.Response{Place: fmt.Sprintf("%s:%d", r.file.Place, line.Number), Time: r.file.Time}
			record.Err = r.object(&record, line)
		}
		if !r.yield(record) {
			return
		}
	}
}

var utf8Header = http.Header{"Content-Type": {fetch.RecordType}}

func (r reading) object(record *fetch.Response, line textfile.Line) error {
	fields, err := textfile.Fields(line.Text)
	if err != nil {
		return err
	}
	field := func(name string) string { return textfile.Scalar(fields[name]) }
	record.Header, record.Title, record.Lang = utf8Header, document.Clean(field("title")), document.Clean(field("lang"))
	switch text, page := field("text"), field("html"); {
	case page != "":
		record.Format, record.Body = document.HTML, []byte(page)
	case text != "" || string(fields["text"]) == `""` || string(fields["html"]) == `""`:
		record.Format, record.Body = document.Text, []byte(text)
	default:
		return errors.New(`the record has no "text" or "html" string`)
	}
	if stamp := cmp.Or(field("fetchedat"), field("timestamp"), field("date")); stamp != "" {
		for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05", time.DateOnly} {
			if at, err := time.Parse(layout, stamp); err == nil {
				record.Time = at
			}
		}
	}
	id := cmp.Or(strings.TrimSpace(field("id")), fmt.Sprint("line-", line.Number))
	if address := strings.TrimSpace(field("url")); address == "" {
		record.URL = r.file.URL + "#" + url.PathEscape(id)
	} else if record.URL, err = r.address(address); err != nil {
		return err
	}
	if int64(len(record.Body)) > r.Limit {
		return fetch.TooLargeError(r.Limit)
	}
	return nil
}

// address makes a record's URL canonical. Other schemes than the web's are taken as they are, and
// a fragment stays, since records that differ in it are meant to be different.
func (r reading) address(address string) (string, error) {
	canonical, err := frontier.Canonical(address)
	if errors.Is(err, weburl.ErrScheme) && len(address) <= weburl.MaxLength {
		return document.Clean(address), nil
	}
	if err == nil {
		canonical, err = r.Resolver.Resolve("", canonical)
	}
	if _, fragment, _ := strings.Cut(address, "#"); err == nil && fragment != "" {
		canonical += "#" + weburl.Escape(fragment)
	}
	return canonical, err
}
