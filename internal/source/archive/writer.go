package archive

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/nlnwa/gowarc/v3"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Writer appends to a WARC 1.1 file. It writes no request records and no cookies, so no credential
// reaches the file. It is safe for concurrent use.
//
// While it is open, a file beside the archive holds the offset at which it began. After a crash
// the next writer reads on from there, and cuts off a record that was left half written.
type Writer struct {
	mu   sync.Mutex
	file *os.File
	zip  *gzip.Writer // nil for a plain file
	torn error        // of a failed write, after which nothing may be added
}

const openSuffix = ".open"

// NewWriter opens an archive, compressed record by record when its name ends in .gz.
func NewWriter(path, software string) (*Writer, error) {
	zipped := strings.HasSuffix(strings.ToLower(path), ".gz")
	if err := mend(path, zipped); err != nil {
		return nil, fmt.Errorf("resume the archive: %w", err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	w := &Writer{file: file}
	if zipped {
		w.zip = gzip.NewWriter(nil)
	}
	if err := w.begin(software); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return w, nil
}

// begin notes where this writer's records start, and writes the first.
func (w *Writer) begin(software string) error {
	info, err := w.file.Stat()
	if err != nil {
		return err
	}
	if err := os.WriteFile(w.file.Name()+openSuffix, strconv.AppendInt(nil, info.Size(), 10), 0o666); err != nil {
		return err
	}
	fields := fmt.Sprintf("software: %s\r\nformat: WARC File Format 1.1\r\n", software)
	return w.write(gowarc.Warcinfo, time.Now(), []byte(fields), [2]string{gowarc.ContentType, gowarc.ApplicationWarcFields})
}

var secretHeaders = map[string]bool{"Set-Cookie": true, "Authorization": true, "Authentication-Info": true}

// Write adds a response. Its body is as received, less the chunking of the connection.
func (w *Writer) Write(r *model.Response) error {
	header := r.Header.Clone()
	header.Set("Content-Length", strconv.Itoa(len(r.Raw)))
	var head bytes.Buffer
	fmt.Fprintf(&head, "HTTP/1.1 %d %s\r\n", r.Status, http.StatusText(r.Status))
	if err := header.WriteSubset(&head, secretHeaders); err != nil {
		return err
	}
	head.WriteString("\r\n")
	block := append(head.Bytes(), r.Raw...)
	fields := [][2]string{{gowarc.WarcTargetURI, weburl.Resource(r.URL)}, {gowarc.ContentType, "application/http;msgtype=response"}}
	if isCut(r) {
		fields = append(fields, [2]string{gowarc.WarcTruncated, "length"})
	}
	if err := w.write(gowarc.Response, r.Time, block, fields...); err != nil {
		return fmt.Errorf("write %s to %s: %w", r.URL, w.file.Name(), err)
	}
	return nil
}

// isCut reports whether a body is not whole. Of the 2xx bodies over their limit, only that of
// robots.txt is cut and not refused.
func isCut(r *model.Response) bool {
	return r.IsCut() || weburl.Path(r.URL) == robotsPath && len(r.Body) >= robots.MaxSize
}

// marshal returns a whole record. Its block is taken as it is, and is kept out of temporary files.
func marshal(kind gowarc.RecordType, at time.Time, block []byte, fields [][2]string) ([]byte, error) {
	builder := gowarc.NewRecordBuilder(kind, gowarc.WithAddMissingDigest(true), gowarc.WithSkipParseBlock(),
		gowarc.WithBufferMaxMemBytes(int64(len(block))+1))
	defer builder.Close()
	builder.AddWarcHeaderTime(gowarc.WarcDate, at)
	for _, field := range fields {
		builder.AddWarcHeader(field[0], field[1])
	}
	if _, err := builder.Write(block); err != nil {
		return nil, err
	}
	record, _, err := builder.Build()
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	_, _, err = gowarc.NewMarshaler().Marshal(&out, record, 0)
	return out.Bytes(), err
}

func (w *Writer) write(kind gowarc.RecordType, at time.Time, block []byte, fields ...[2]string) error {
	w.mu.Lock() // also for gowarc, whose builders set a global
	defer w.mu.Unlock()
	if w.torn != nil {
		return w.torn
	}
	record, err := marshal(kind, at, block, fields)
	if err == nil && w.zip != nil {
		var packed bytes.Buffer
		w.zip.Reset(&packed)
		_, err = w.zip.Write(record)
		err = errors.Join(err, w.zip.Close())
		record = packed.Bytes()
	}
	if err == nil {
		_, err = w.file.Write(record)
	}
	w.torn = err
	return err
}

// Close ends the archive.
func (w *Writer) Close() error {
	err := w.file.Close()
	if err != nil || w.torn != nil {
		return err // The marker stays, so that the next writer mends the file.
	}
	return os.Remove(w.file.Name() + openSuffix)
}
