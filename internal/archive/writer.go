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
	"github.com/nlnwa/gowarc/v3"

	"github.com/thresh/thresh/internal/fetch"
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
	torn bool         // a write failed
}

const openSuffix = ".open"

// NewWriter opens an archive, compressed record by record when its name ends in .gz.
func NewWriter(path, software string) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	w := &Writer{file: file}
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		w.zip = gzip.NewWriter(nil)
	}
	err = w.mend()
	if err == nil {
		info := fmt.Sprintf("software: %s\r\nformat: WARC File Format 1.1\r\n", software)
		err = w.write(frame("warcinfo", "application/warc-fields", "", time.Now(), []byte(info)))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return w, nil
}

// mend cuts off a record that a crash left half written, and notes where this writer begins.
func (w *Writer) mend() error {
	size, err := w.file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	marker, _ := os.ReadFile(w.file.Name() + openSuffix) // there is none after a clean end
	start, err := strconv.ParseInt(string(marker), 10, 64)
	if err == nil && start < size {
		size = start + wholeRecords(io.NewSectionReader(w.file, start, size-start))
		if err := w.file.Truncate(size); err != nil {
			return err
		}
	}
	return os.WriteFile(w.file.Name()+openSuffix, strconv.AppendInt(nil, size, 10), 0o666)
}

// wholeRecords returns the length of the sound records at the start of in.
func wholeRecords(in io.Reader) (length int64) {
	reader, err := gowarc.NewWarcFileReaderFromStream(in, 0, gowarc.WithStrictValidation())
	if err != nil {
		return 0
	}
	defer reader.Close()
	for record, err := range reader.Records() {
		_ = record.Close() // It was only read.
		if err != nil {
			break
		}
		length = record.Offset + record.Size
	}
	return length
}

var secretHeaders = map[string]bool{"Set-Cookie": true, "Authorization": true, "Authentication-Info": true}

// Write adds a response. Its body is as received, less the chunking of the connection.
func (w *Writer) Write(r *fetch.Response) error {
	header := r.Header.Clone()
	header.Set("Content-Length", strconv.Itoa(len(r.Raw)))
	var head bytes.Buffer
	fmt.Fprintf(&head, "HTTP/1.1 %d %s\r\n", r.Status, http.StatusText(r.Status))
	if err := header.WriteSubset(&head, secretHeaders); err != nil {
		return err
	}
	head.WriteString("\r\n")
	block := append(head.Bytes(), r.Raw...)
	record := frame("response", "application/http;msgtype=response", r.URL, r.Time, block)
	if err := w.write(record); err != nil {
		return fmt.Errorf("write %s to %s: %w", r.URL, w.file.Name(), err)
	}
	return nil
}

// frame returns a whole record. It does without gowarc's builder, which sets a global that the PDF
// engine reads.
func frame(kind, contentType, url string, at time.Time, block []byte) []byte {
	record := fmt.Appendf(nil, "WARC/1.1\r\nWARC-Type: %s\r\n", kind)
	record = fmt.Appendf(record, "WARC-Record-ID: <urn:uuid:%s>\r\n", randomUUID())
	record = fmt.Appendf(record, "WARC-Date: %s\r\n", at.UTC().Format(time.RFC3339Nano))
	if url != "" {
		record = fmt.Appendf(record, "WARC-Target-URI: %s\r\n", url)
	}
	record = fmt.Appendf(record, "WARC-Block-Digest: sha256:%x\r\n", sha256.Sum256(block))
	record = fmt.Appendf(record, "Content-Type: %s\r\n", contentType)
	return fmt.Appendf(record, "Content-Length: %d\r\n\r\n%s\r\n\r\n", len(block), block)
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
	if err != nil {
		w.torn = true
	}
	return err
}

// Close ends the archive.
func (w *Writer) Close() error {
	if err := w.file.Close(); err != nil {
		return err
	}
	if w.torn {
		return nil // The marker stays, so that the next writer mends the file.
	}
	return os.Remove(w.file.Name() + openSuffix)
}
