package archive

import (
	"bufio"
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
		if err != nil {
			record.Err = err
			r.yield(record)
			return
		}
		more := r.readBlock(&record, fields, in)
		passedOver := record.URL == "" && record.Err == nil
		if !passedOver && !r.yield(record) {
			return
		}
		if !more {
			return
		}
	}
}

// readBlock fills in a record from its block, and reports whether the file can be read further.
func (r reading) readBlock(record *fetch.Response, fields http.Header, in io.Reader) bool {
	length, err := strconv.ParseInt(fields.Get("Content-Length"), 10, 64)
	if err != nil || length < 0 {
		record.Err = errors.New("it has no valid Content-Length")
		return true // The next record is found by its first line.
	}
	block := &io.LimitedReader{R: in, N: length}
	record.Err = r.response(record, fields, block)
	_, err = io.Copy(io.Discard, block)
	if block.N > 0 {
		record.Err = fmt.Errorf("the file ends inside it: %w", cmp.Or(err, io.ErrUnexpectedEOF))
		return false
	}
	return err == nil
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

// response fills in a record from an HTTP response. For any other block it leaves the URL empty.
func (r reading) response(record *fetch.Response, fields http.Header, block io.Reader) error {
	url, err := r.source.Resolver.Resolve("", strings.Trim(fields.Get("WARC-Target-URI"), "<>"))
	isWebResponse := fields.Get("WARC-Type") == "response" && !errors.Is(err, weburl.ErrScheme)
	if !isWebResponse || weburl.Path(url) == "/robots.txt" {
		return nil
	}
	if err != nil {
		return fmt.Errorf("its target: %w", err)
	}
	record.URL = url
	record.Name = url
	record.Time, _ = time.Parse(time.RFC3339, fields.Get("WARC-Date")) // without a date it counts as new
	if cause := fields.Get("WARC-Truncated"); cause != "" {
		return fmt.Errorf("the capture was cut short (%s)", cause)
	}
	// The limit leaves room for the headers, and for chunks that frame the body.
	in := bufio.NewReader(io.LimitReader(block, 3*r.source.Limit+1<<20))
	// The version is replaced, since some archivers write HTTP/2, which net/http does not read.
	if _, err := in.ReadSlice(' '); err != nil {
		return errors.New("the record holds no HTTP response")
	}
	message := io.MultiReader(strings.NewReader("HTTP/1.1 "), in)
	res, err := http.ReadResponse(bufio.NewReader(message), nil)
	if err != nil {
		return fmt.Errorf("its HTTP response: %w", err)
	}
	defer res.Body.Close()
	record.Status = res.StatusCode
	record.Header = res.Header
	if res.StatusCode/100 != 2 {
		return nil
	}
	body, err := fetch.Decompress(res.Body, res.Header.Get("Content-Encoding"))
	if err != nil {
		return err
	}
	record.Body, err = readAll(body, r.source.Limit)
	return err
}
