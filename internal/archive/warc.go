package archive

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/nlnwa/gowarc/v3"

	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/weburl"
)

// warc yields the HTTP responses of a WARC file (ISO 28500), less those for robots.txt.
func (r reading) warc(in io.Reader) {
	reader, err := gowarc.NewWarcFileReaderFromStream(in, 0, gowarc.WithNoValidation())
	if err != nil {
		r.fail(err)
		return
	}
	defer reader.Close()
	for number, faults := 1, 0; faults < 100; number++ {
		next, err := reader.Next()
		if errors.Is(err, io.EOF) && next.WarcRecord == nil {
			return
		}
		record := Record{Place: fmt.Sprintf("%s: record %d", r.file.Place, number), Err: err}
		if err == nil {
			faults, record.Err = 0, r.response(&record, next.WarcRecord)
		} else {
			faults++
		}
		_ = next.Close() // it only frees a buffer
		if (record.URL != "" || record.Err != nil) && !r.yield(record) || errors.Is(err, io.ErrUnexpectedEOF) {
			return
		}
	}
}

func (r reading) response(record *Record, w gowarc.WarcRecord) error {
	fields := w.WarcHeader()
	url, err := r.Resolver.Resolve("", strings.Trim(fields.Get(gowarc.WarcTargetURI), "<>"))
	if w.Type() != gowarc.Response || errors.Is(err, weburl.ErrScheme) || weburl.Path(url) == "/robots.txt" {
		return nil
	} else if err != nil {
		return fmt.Errorf("its target: %w", err)
	}
	record.URL, record.Name = url, url
	record.Time, _ = time.Parse(time.RFC3339, fields.Get(gowarc.WarcDate)) // without a date it counts as new
	if cause := fields.Get(gowarc.WarcTruncated); cause != "" {
		return fmt.Errorf("the capture was cut short (%s)", cause)
	}
	block, err := w.Block().RawBytes()
	if err != nil {
		return err
	}
	// Some archivers write HTTP/2 as the version, which net/http does not read.
	in := bufio.NewReader(block)
	if _, err := in.ReadSlice(' '); err != nil {
		return errors.New("the record holds no HTTP response")
	}
	res, err := http.ReadResponse(bufio.NewReader(io.MultiReader(bytes.NewReader([]byte("HTTP/1.1 ")), in)), nil)
	if err != nil {
		return fmt.Errorf("its HTTP response: %w", err)
	}
	defer res.Body.Close()
	if record.Status, record.Header = res.StatusCode, res.Header; res.StatusCode/100 != 2 {
		return nil
	}
	body, err := fetch.Decompress(res.Body, res.Header.Get("Content-Encoding"))
	if err == nil {
		record.Body, err = readAll(body, r.Limit)
	}
	return err
}
