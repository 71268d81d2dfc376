package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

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
	for line, err := range textfile.JSON(in, r.file.Place, int(2*r.source.Limit)+textfile.SampleSize) {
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

// object fills in a record from one JSON object.
func (r reading) object(record *fetch.Response, line textfile.Line) error {
	fields, err := textfile.Fields(line.Text)
	if err != nil {
		return err
	}
	field := func(name string) string { return textfile.Scalar(fields[name]) }
	record.Header = utf8Header
	record.Title = document.Clean(field("title"))
	record.Lang = document.Clean(field("lang"))
	page := field("html")
	text := field("text")
	statedEmpty := string(fields["text"]) == `""` || string(fields["html"]) == `""`
	switch {
	case page != "":
		record.Format = document.HTML
		record.Body = []byte(page)
	case text != "" || statedEmpty:
		record.Format = document.Text
		record.Body = []byte(text)
	default:
		return errors.New(`the record has no "text" or "html" string`)
	}
	setTime(record, fields)
	address := strings.TrimSpace(field("url"))
	if address == "" {
		id := cmp.Or(recordID(fields["id"]), fmt.Sprint("line-", line.Number))
		record.URL = r.file.URL + "#" + url.PathEscape(id)
	} else {
		record.URL, err = r.address(address)
		if err != nil {
			return err
		}
	}
	if int64(len(record.Body)) > r.source.Limit {
		return fetch.TooLargeError(r.source.Limit)
	}
	return nil
}

// recordID returns an id as text. The number 12.0 is 12, as data frames write whole numbers so.
func recordID(value json.RawMessage) string {
	id := strings.TrimSpace(textfile.Scalar(value))
	if bytes.HasPrefix(value, []byte(`"`)) {
		return id
	}
	return strings.TrimSuffix(id, ".0")
}

// setTime takes a record's time from the first key that states one. A time that cannot be read is
// no reason to lose the text, so it gives only a warning.
func setTime(record *fetch.Response, fields map[string]json.RawMessage) {
	for _, key := range []string{"fetched_at", "timestamp", "date"} {
		value := fields[textfile.FieldName(key)]
		stamp := strings.TrimSpace(textfile.Scalar(value))
		if bytes.HasPrefix(value, []byte("{")) || bytes.HasPrefix(value, []byte("[")) {
			stamp = string(value)
		}
		if stamp == "" {
			continue
		}
		at, err := textfile.ParseTime(stamp)
		if err != nil {
			record.Warning = fmt.Sprintf("%s %v, so the file's time is used; write it as 2025-03-04T10:00:00Z", key, err)
		} else {
			record.Time = at
		}
		return
	}
}

// address makes a record's URL canonical. Other schemes than the web's are taken as they are, and
// a fragment stays, since records that differ in it are meant to be different.
func (r reading) address(address string) (string, error) {
	canonical, err := frontier.Canonical(address)
	if errors.Is(err, weburl.ErrScheme) && len(address) <= weburl.MaxLength {
		return document.Clean(address), nil
	}
	if err == nil {
		canonical, err = r.source.Resolver.Resolve("", canonical)
	}
	_, fragment, _ := strings.Cut(address, "#")
	if err == nil && fragment != "" {
		canonical += "#" + weburl.Escape(fragment)
	}
	return canonical, err
}
