// Package sitemap reads sitemaps (sitemaps.org), their indexes, and RSS and Atom feeds.
package sitemap

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/protocol/coding"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// The protocol's limits on one file. The size is after decompression.
const (
	MaxURLs = 50_000
	MaxSize = 50 << 20
)

// Read streams through the sitemap at url, gzipped or not. With an error it returns the entries before it.
func Read(r io.Reader, url, contentType string) ([]Entry, error) {
	text, err := decoded(r, contentType)
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: text, N: MaxSize + 1}
	in := bufio.NewReader(limited)
	found := &entries{file: limited, isAlternate: map[string]bool{}}
	if head, _ := in.Peek(headSize); bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		err = readXML(in, url, found)
	} else {
		err = readList(in, found)
	}
	if found.isFull() || limited.N == 0 {
		err = fmt.Errorf("too large: over %d URLs or %d MiB", MaxURLs, MaxSize>>20)
	}
	return found.all(), err
}

// decoded returns a file decompressed and as UTF-8.
func decoded(r io.Reader, contentType string) (*bufio.Reader, error) {
	r, err := coding.Decode(r, "gzip") // This one allows bytes after the stream, as servers add them.
	if err != nil {
		return nil, err
	}
	in, err := textfile.Decompress(r)
	if err != nil {
		return nil, err
	}
	head, _ := in.Peek(headSize) // An error comes again at the next read.
	// The file's own word beats the header, which is often only the server's default.
	return textfile.NewReaderAs(in, cmp.Or(textfile.XMLType(head), contentType)), nil
}

// readList gathers the URLs of a plain list. It returns the error
// of the last line that it read, so a line that is too long does not spoil the lines after it.
func readList(in *bufio.Reader, found *entries) error {
	var last error
	for line, err := range textfile.Lines(in, "the list", weburl.MaxLength) {
		last = err
		url := string(line.Text)
		if weburl.IsWeb(url) {
			found.add(url, false)
		}
		if found.isFull() {
			break
		}
	}
	return last
}
