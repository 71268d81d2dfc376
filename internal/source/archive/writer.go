package archive

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Writer appends to a WARC 1.1 file. It writes no request records and no cookies, so no credential
// reaches the file. It is safe for concurrent use.
//
// While it is open, a file beside the archive holds the offset at which it began. After a crash
// the next writer reads on from there, and cuts off a record that was left half written.
//
// gowarc checks its records in the tests. It cannot write them, since its builder sets a global of the
// uuid package that the PDF reader uses meanwhile, which is a data race.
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
	if err := checkAppendable(path, zipped); err != nil {
		return nil, err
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

// checkAppendable refuses a file that has content, unless that is a WARC in the form that would be added.
func checkAppendable(path string, zipped bool) error {
	info, statErr := os.Stat(path)
	if hasContent := statErr == nil && info.Mode().IsRegular() && info.Size() > 0; !hasContent {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var in io.Reader = file
	form := "an uncompressed"
	if zipped {
		form = "a gzipped"
		in, err = gzip.NewReader(file)
	}
	head := make([]byte, len(warcMagic))
	if err == nil {
		_, err = io.ReadFull(in, head)
	}
	if err != nil || string(head) != warcMagic {
		return fmt.Errorf("%s exists and is not %s WARC file, so nothing can be added to it: choose another name", path, form)
	}
	return nil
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
	head := recordHead{kind: "warcinfo", contentType: "application/warc-fields", at: time.Now()}
	return w.write(head.frame([]byte(fields)))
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
	record := recordHead{kind: "response", contentType: "application/http;msgtype=response", url: weburl.Resource(r.URL), at: r.Time, cut: isCut(r)}
	if err := w.write(record.frame(block)); err != nil {
		return fmt.Errorf("write %s to %s: %w", r.URL, w.file.Name(), err)
	}
	return nil
}

// isCut reports whether a body is not whole. Of the 2xx bodies over their limit, only that of
// robots.txt is cut and not refused.
func isCut(r *model.Response) bool {
	return r.IsCut() || weburl.Path(r.URL) == robotsPath && len(r.Body) >= robots.MaxSize
}

// recordHead holds the fields of a record that do not follow from its block.
type recordHead struct {
	kind, contentType, url string
	at                     time.Time
	cut                    bool
}

// frame returns a whole record.
func (h recordHead) frame(block []byte) []byte {
	record := fmt.Appendf(nil, "WARC/1.1\r\nWARC-Type: %s\r\n", h.kind)
	record = fmt.Appendf(record, "WARC-Record-ID: <urn:uuid:%s>\r\n", randomUUID())
	record = fmt.Appendf(record, "WARC-Date: %s\r\n", h.at.UTC().Format(time.RFC3339Nano))
	if h.url != "" {
		record = fmt.Appendf(record, "WARC-Target-URI: %s\r\n", h.url)
	}
	if h.cut {
		record = append(record, "WARC-Truncated: length\r\n"...)
	}
	record = fmt.Appendf(record, "WARC-Block-Digest: sha256:%x\r\n", sha256.Sum256(block))
	record = fmt.Appendf(record, "Content-Type: %s\r\n", h.contentType)
	return fmt.Appendf(record, "Content-Length: %d\r\n\r\n%s%s", len(block), block, recordEnd)
}

// randomUUID returns a UUID of version 4 (RFC 9562, section 5.4).
func randomUUID() string {
	var id [16]byte
	rand.Read(id[:])
	id[6] = id[6]&0x0f | 0x40 // the version
	id[8] = id[8]&0x3f | 0x80 // the variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

func (w *Writer) write(record []byte) (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.torn != nil {
		return w.torn
	}
	if w.zip != nil {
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
