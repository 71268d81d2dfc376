// Package sitemap reads sitemaps (sitemaps.org), their indexes, and RSS and Atom feeds.
package sitemap

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/protocol/coding"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// The protocol's limits on one file. The size is after decompression.
const (
	MaxURLs = 50_000
	MaxSize = 50 << 20
)

const headSize = 1024 // the bytes that tell a file's kind

// Entry is one URL in a sitemap, as it is written unless an xml:base applies to it.
type Entry struct {
	URL     string
	Sitemap bool // it names a further sitemap
}

var root = regexp.MustCompile(`(?s)^\s*(?:<[?!].*?>\s*)*<(?:\w+:)?(urlset|sitemapindex|rss|feed|RDF)[\s>]`)

// Is reports whether a body that starts with head is a sitemap. A plain list of URLs counts only
// where a sitemap is expected.
func Is(head []byte, expected bool) bool {
	head = head[:min(len(head), headSize)]
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		in, err := textfile.Decompress(bytes.NewReader(head))
		if err != nil {
			return false
		}
		head, _ = in.Peek(headSize) // An error is expected, since head is only the start of the stream.
	} else if bytes.Contains(head, []byte("<html")) || bytes.HasPrefix(head, []byte("<!DOCTYPE html")) {
		return false // Most bodies are HTML, and need no decoding.
	}
	text := textfile.Decode(head)
	return (expected && isList(text)) || root.MatchString(text)
}

// isList reports whether the start of a file holds only URLs.
func isList(head string) bool {
	lines := strings.Fields(head)
	if len(lines) > 1 {
		lines = lines[:len(lines)-1] // The last may be cut short.
	}
	for _, line := range lines {
		if !weburl.IsWeb(line) {
			return false
		}
	}
	return len(lines) > 0
}

// Read streams through the sitemap at url, gzipped or not. With an error it returns the entries before it.
func Read(r io.Reader, url, contentType string) ([]Entry, error) {
	text, err := decoded(r, contentType)
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: text, N: MaxSize + 1}
	in := bufio.NewReader(limited)
	var entries []Entry
	add := func(url string, sitemap bool) bool {
		url = strings.TrimSpace(url)
		if url != "" && limited.N > 0 {
			entries = append(entries, Entry{URL: url, Sitemap: sitemap})
		}
		return len(entries) <= MaxURLs
	}
	if head, _ := in.Peek(headSize); bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		err = readXML(in, url, add)
	} else {
		err = readList(in, add)
	}
	if len(entries) > MaxURLs || limited.N == 0 {
		return entries[:min(len(entries), MaxURLs)], fmt.Errorf("too large: over %d URLs or %d MiB", MaxURLs, MaxSize>>20)
	}
	return entries, err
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

// readList passes each URL of a plain list to add, until add returns false. It returns the error
// of the last line that it read, so a line that is too long does not spoil the lines after it.
func readList(in *bufio.Reader, add func(url string, sitemap bool) bool) error {
	var last error
	for line, err := range textfile.Lines(in, "the list", weburl.MaxLength) {
		last = err
		url := string(line.Text)
		if weburl.IsWeb(url) && !add(url, false) {
			break
		}
	}
	return last
}
