package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/weburl"
)

// warc yields the HTTP responses of a WARC file (ISO 28500), less those for robots.txt. The framing
// is read here: gowarc either copies each record aside or discards it, and blanks wget's <URI>s.
func (r reading) warc(in *bufio.Reader) {
	for number := 1; ; number++ {
		record := fetch.Response{Place: fmt.Sprintf("%s: record %d", r.file.Place, number)}
		fields, err := nextRecord(in)
		if errors.Is(err, io.EOF) {
			return
		}
		length, bad := strconv.ParseInt(fields.Get("Content-Length"), 10, 64)
		if record.Err = err; err == nil && (bad != nil || length < 0) {
			record.Err = errors.New("it has no valid Content-Length")
		} else if err == nil {
			block := &io.LimitedReader{R: in, N: length}
			record.Err = r.response(&record, fields, block)
			if _, err = io.Copy(io.Discard, block); block.N > 0 {
				record.Err, err = fmt.Errorf("the file ends inside it: %w", cmp.Or(err, io.ErrUnexpectedEOF)), io.EOF
			}
		}
		if (record.URL != "" || record.Err != nil) && !r.yield(record) || err != nil {
			return
		}
	}
}

// nextRecord reads up to the next record's block, past anything that is not a record.
func nextRecord(in *bufio.Reader) (http.Header, error) {
	const maxFields = 1000
	var fields http.Header
	for {
		line, err := in.ReadSlice('\n')
		name, value, _ := strings.Cut(strings.TrimSpace(string(line)), ":")
		switch {
		case errors.Is(err, io.EOF) && fields != nil:
			return nil, errors.New("the file ends inside it")
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		case strings.HasPrefix(name, "WARC/"):
			fields = http.Header{}
		case fields != nil && name == "":
			return fields, nil
		case fields != nil && len(fields) < maxFields:
			fields.Set(name, strings.TrimSpace(value))
		}
	}
}

func (r reading) response(record *fetch.Response, fields http.Header, block io.Reader) error {
	url, err := r.Resolver.Resolve("", strings.Trim(fields.Get("WARC-Target-URI"), "<>"))
	if fields.Get("WARC-Type") != "response" || errors.Is(err, weburl.ErrScheme) || weburl.Path(url) == "/robots.txt" {
		return nil
	} else if err != nil {
		return fmt.Errorf("its target: %w", err)
	}
	record.URL, record.Name = url, url
	record.Time, _ = time.Parse(time.RFC3339, fields.Get("WARC-Date")) // without a date it counts as new
	if cause := fields.Get("WARC-Truncated"); cause != "" {
		return fmt.Errorf("the capture was cut short (%s)", cause)
	}
	// Some archivers write HTTP/2 as the version, which net/http does not read.
	in := bufio.NewReader(io.LimitReader(block, 3*r.Limit+1<<20))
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
