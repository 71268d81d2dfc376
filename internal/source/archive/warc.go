package archive

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

const (
	warcMagic  = "WARC/"
	recordEnd  = "\r\n\r\n"
	robotsPath = "/robots.txt"
)

// warc emits the documents of a WARC file (ISO 28500): responses, resources, and conversions such
// as those of a WET file. It streams, and takes records as they are written, valid or not.
func (r *reader) warc(in *bufio.Reader, place string) {
	for number, more := 1, true; more; number++ {
		record := model.Response{Place: fmt.Sprintf("%s: record %d", place, number), Time: r.file.Time}
		fields, err := nextRecord(in)
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			record.Err = err
			r.emit(record)
			return
		}
		more = r.readBlock(&record, fields, in)
		passedOver := record.URL == "" && record.Err == nil
		if !passedOver && !r.emit(record) {
			return
		}
	}
}

// readBlock fills in a record from its block, and reports whether the file can be read further.
func (r *reader) readBlock(record *model.Response, fields http.Header, in io.Reader) bool {
	length, ok := blockLength(fields)
	if !ok {
		record.Err = errors.New("it has no valid Content-Length")
		return true // The next record is found by its first line.
	}
	block := &io.LimitedReader{R: in, N: length}
	record.Err = r.capture(record, fields, block)
	_, err := io.Copy(io.Discard, block)
	if block.N > 0 {
		record.Err = fmt.Errorf("the file ends inside it: %w", cmp.Or(err, io.ErrUnexpectedEOF))
		return false
	}
	return err == nil
}

func blockLength(fields http.Header) (length int64, ok bool) {
	length, err := strconv.ParseInt(fields.Get("Content-Length"), 10, 64)
	return length, err == nil && length >= 0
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
			return nil, fmt.Errorf("the file ends inside it: %w", io.ErrUnexpectedEOF)
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		case strings.HasPrefix(name, warcMagic):
			fields = http.Header{}
		case fields != nil && name == "":
			return fields, nil
		case fields != nil && len(fields) < maxFields:
			fields.Set(name, strings.TrimSpace(value))
		}
	}
}

// capture fills in a record from a block that holds a document. For any other it leaves the URL empty.
func (r *reader) capture(record *model.Response, fields http.Header, block io.Reader) error {
	kind := strings.ToLower(fields.Get("WARC-Type"))
	url, err := r.target(kind, strings.Trim(fields.Get("WARC-Target-URI"), "<>"))
	if url == "" {
		return err
	}
	record.URL = url
	record.Name = url
	if at, err := time.Parse(time.RFC3339, fields.Get("WARC-Date")); err == nil {
		record.Time = at
	}
	if kind == "response" {
		return r.response(record, fields, bufio.NewReader(block))
	}
	if err := checkWhole(fields); err != nil {
		return err
	}
	contentType := fields.Get("Content-Type")
	record.Header = http.Header{"Content-Type": {contentType}}
	switch {
	case kind == "resource" && weburl.IsWeb(url):
		record.Status = http.StatusOK // It is a web page like any other, stored without its headers.
	case kind == "conversion" && strings.HasPrefix(contentType, "text/plain"):
		record.Format = document.Text // The URL's ending tells only what it was made from.
	}
	record.Body, err = readAll(block, r.source.Limit)
	return err
}

// fileScheme matches the addresses outside the web that name documents. Archivers keep their logs
// and screenshots under others, such as metadata: and urn:.
var fileScheme = regexp.MustCompile(`^(file|s?ftp|ftps|doi):`)

// target returns the URL of a record's document, or "" if it holds none.
func (r *reader) target(kind, address string) (string, error) {
	if kind != "response" && kind != "resource" && kind != "conversion" {
		return "", nil
	}
	url, err := r.source.Resolver.Resolve("", address)
	switch {
	case kind != "response" && fileScheme.MatchString(address) && len(address) <= weburl.MaxLength:
		return document.Clean(address), nil
	case errors.Is(err, weburl.ErrScheme), weburl.Path(url) == robotsPath:
		return "", nil
	case err != nil:
		return "", fmt.Errorf("its target: %w", err)
	}
	return url, nil
}

// response fills in a record from an HTTP response.
func (r *reader) response(record *model.Response, fields http.Header, block *bufio.Reader) (err error) {
	record.Status, record.Header, err = readHead(block)
	if err != nil || record.Status/100 != 2 {
		return err // Of any other reply only the head counts, so its body may have been cut.
	}
	if err := checkWhole(fields); err != nil {
		return err
	}
	record.Body, err = readBody(block, record.Header, r.source.Limit)
	return err
}

// checkWhole fails for a record which says that it holds only a part of its document.
func checkWhole(fields http.Header) error {
	if cause := fields.Get("WARC-Truncated"); cause != "" {
		return fmt.Errorf("the capture was cut short (%s)", cause)
	}
	if fields.Get("WARC-Segment-Number") != "" {
		return errors.New("the capture is split over several records")
	}
	return nil
}
