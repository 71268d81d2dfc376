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
		err = w.write("warcinfo", "application/warc-fields", "", time.Now(), []byte(info))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return w, nil
}

func (w *Writer) mend() error {
	size, err := w.file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	marker, _ := os.ReadFile(w.file.Name() + openSuffix) // there is none after a clean end
	if start, err := strconv.ParseInt(string(marker), 10, 64); err == nil && start < size {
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
		if _ = record.Close(); err != nil {
			break
		}
		length = record.Offset + record.Size
	}
	return length
}

// Write adds a response. Its body is as received, less the chunking of the connection.
func (w *Writer) Write(r *fetch.Response) error {
	header := r.Header.Clone()
	header.Set("Content-Length", strconv.Itoa(len(r.Raw)))
	var head bytes.Buffer
	fmt.Fprintf(&head, "HTTP/1.1 %d %s\r\n", r.Status, http.StatusText(r.Status))
	if err := header.WriteSubset(&head, map[string]bool{"Set-Cookie": true, "Authorization": true, "Authentication-Info": true}); err != nil {
		return err
	}
	head.WriteString("\r\n")
	if err := w.write("response", "application/http;msgtype=response", r.URL, r.Time, append(head.Bytes(), r.Raw...)); err != nil {
		return fmt.Errorf("write %s to %s: %w", r.URL, w.file.Name(), err)
	}
	return nil
}

// write frames a record itself, since gowarc's builder sets a global that the PDF engine reads.
func (w *Writer) write(kind, contentType, url string, at time.Time, block []byte) (err error) {
	var id [16]byte
	rand.Read(id[:])
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80 // a version 4 UUID
	record := fmt.Appendf(nil, "WARC/1.1\r\nWARC-Type: %s\r\nWARC-Record-ID: <urn:uuid:%x-%x-%x-%x-%x>\r\nWARC-Date: %s\r\n",
		kind, id[:4], id[4:6], id[6:8], id[8:10], id[10:], at.UTC().Format(time.RFC3339Nano))
	if url != "" {
		record = fmt.Appendf(record, "WARC-Target-URI: %s\r\n", url)
	}
	record = fmt.Appendf(record, "WARC-Block-Digest: sha256:%x\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n",
		sha256.Sum256(block), contentType, len(block), block)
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
	w.torn = w.torn || err != nil
	return err
}

// Close ends the archive.
func (w *Writer) Close() error {
	if err := w.file.Close(); err != nil || w.torn {
		return err
	}
	return os.Remove(w.file.Name() + openSuffix)
}
