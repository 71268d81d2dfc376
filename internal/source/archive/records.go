package archive

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/parquetfile"
	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/seeds"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

func (r *reader) jsonl(raw io.Reader) error {
	in, err := textfile.NewReader(raw)
	if err != nil {
		return err
	}
	for line, err := range textfile.JSON(in, r.file.Place, LineLimit(r.source.Limit)) {
		record := model.Response{Err: err} // such an error names its own place
		if err == nil {
			record = r.record(line)
		}
		if !r.emit(record) {
			break
		}
	}
	return nil
}

var errEnough = errors.New("no more records are wanted")

// parquet emits a record for each row, which counts as a line.
func (r *reader) parquet(file *os.File) error {
	table, err := parquetfile.Open(file)
	if err != nil {
		return err
	}
	row := 0
	return table.EachObject(func(string) bool { return true }, func(object []byte) error {
		row++
		if !r.emit(r.record(textfile.Line{Number: row, Text: object})) {
			return errEnough // Nothing more is emitted, so nobody sees it.
		}
		return nil
	})
}

// LineLimit returns the longest line for a document's limit. Escapes can make it longer than its text.
func LineLimit(limit int64) int { return int(2*limit) + textfile.SampleSize }

// record returns the document in one JSON object.
func (r *reader) record(line textfile.Line) model.Response {
	record := model.Response{Place: fmt.Sprintf("%s:%d", r.file.Place, line.Number), Time: r.file.Time}
	object, err := textfile.ParseObject(line.Text)
	if err == nil {
		err = r.fill(&record, object, line.Number)
	}
	record.Err = err
	return record
}

// take removes a member from an object, and returns its text. One that has none stays.
func take(object *textfile.Object, name string) string {
	i := object.Index(name)
	if i < 0 || bytes.ContainsAny((*object)[i].Value[:1], "{[") {
		return ""
	}
	text := textfile.Scalar((*object)[i].Value)
	*object = slices.Delete(*object, i, i+1)
	return text
}

func (r *reader) fill(record *model.Response, object textfile.Object, line int) error {
	text, err := r.source.Fields.Text(object)
	if err != nil {
		return err
	}
	if len(text.Absent) > 0 {
		record.Warning = fmt.Sprintf("the record has no %s, so its text is that of the other fields", quoted(text.Absent, " or "))
	}
	record.SetRecord(text.Format, []byte(text.String()))
	object = text.Rest(object)
	record.Title = document.Clean(take(&object, "title"))
	record.Lang = document.Clean(take(&object, "lang"))
	takeTime(record, &object)
	address := strings.TrimSpace(take(&object, "url"))
	record.Fields = object.Encode()
	if address == "" {
		id := cmp.Or(recordID(object.Get("id")), fmt.Sprint("line-", line))
		record.URL = r.file.URL + "#" + url.PathEscape(id)
	} else if record.URL, err = Address(address, r.source.Resolver); err != nil {
		return err
	}
	if int64(len(record.Body)) > r.source.Limit {
		return reason.TooLarge(r.source.Limit)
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

// takeTime takes a record's time from the first key that states one. A time that cannot be read is
// no reason to lose the text, so it gives only a warning, and stays among the record's fields.
func takeTime(record *model.Response, object *textfile.Object) {
	for _, key := range []string{"fetched_at", "timestamp", "date"} {
		value := object.Get(key)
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
			take(object, key)
		}
		return
	}
}

// Address makes a record's URL canonical. Other schemes than the web's are taken as they are, and
// a fragment stays, since records that differ in it are meant to be different.
func Address(address string, resolver weburl.Resolver) (string, error) {
	canonical, err := seeds.Parse(address, resolver)
	if errors.Is(err, weburl.ErrScheme) && len(address) <= weburl.MaxLength {
		return document.Clean(address), nil
	}
	_, fragment, _ := strings.Cut(address, "#")
	if err == nil && fragment != "" {
		canonical += "#" + weburl.Escape(fragment)
	}
	return canonical, err
}
