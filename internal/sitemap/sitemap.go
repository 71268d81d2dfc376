// Package sitemap reads sitemaps (sitemaps.org), their indexes, and RSS and Atom feeds.
package sitemap

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/textfile"
	"github.com/thresh/thresh/internal/weburl"
)

// The protocol's limits on one file. The size is after decompression.
const (
	MaxURLs = 50_000
	MaxSize = 50 << 20
)

// Entry is one URL in a sitemap, as it is written.
type Entry struct {
	URL     string
	Sitemap bool // it names a further sitemap
}

var root = regexp.MustCompile(`(?s)^\s*(?:<[?!].*?>\s*)*<(?:\w+:)?(urlset|sitemapindex|rss|feed|RDF)[\s>]`)

// Is reports whether a body that starts with head is a sitemap. A plain list of URLs counts only
// where a sitemap is expected.
func Is(head []byte, expected bool) bool {
	head = head[:min(len(head), 1024)]
	if bytes.HasPrefix(head, []byte("\x1f\x8b")) {
		in, err := textfile.Decompress(bytes.NewReader(head))
		if err != nil {
			return false
		}
		head, _ = in.Peek(1024) // the stream is cut short, as it must be
	} else if bytes.Contains(head, []byte("<html")) || bytes.HasPrefix(head, []byte("<!DOCTYPE html")) {
		return false // most bodies end here
	}
	text := textfile.Decode(head)
	lines := strings.Fields(text)
	isList := len(lines) > 0 && !slices.ContainsFunc(lines[:max(1, len(lines)-1)], func(s string) bool { return !weburl.IsWeb(s) })
	return expected && isList || root.MatchString(text)
}

// Read streams through a sitemap, gzipped or not. With an error it returns the entries before it.
func Read(r io.Reader) ([]Entry, error) {
	text, err := textfile.NewReader(r)
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: text, N: MaxSize + 1}
	in := bufio.NewReader(limited)
	var entries []Entry
	add := func(url string, sitemap bool) bool {
		if url = strings.TrimSpace(url); url != "" && limited.N > 0 {
			entries = append(entries, Entry{url, sitemap})
		}
		return len(entries) <= MaxURLs
	}
	if head, _ := in.Peek(1024); bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		err = readXML(in, add)
	} else {
		for line, lineErr := range textfile.Lines(in, "the list", weburl.MaxLength) {
			if err = lineErr; weburl.IsWeb(string(line.Text)) && !add(string(line.Text), false) {
				break
			}
		}
	}
	if len(entries) > MaxURLs || limited.N == 0 {
		return entries[:min(len(entries), MaxURLs)], fmt.Errorf("too large: over %d URLs or %d MiB", MaxURLs, MaxSize>>20)
	}
	return entries, err
}

func readXML(in io.Reader, add func(url string, sitemap bool) bool) error {
	d := xml.NewDecoder(in)
	d.Strict = false // bare ampersands are common
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var open []string
	var text []byte
	for more := true; more; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			if open, text = append(open, t.Name.Local), text[:0]; len(open) > 100 {
				return errors.New("nested too deeply")
			}
			if path(open) == "entry/link" && (attr(t, "rel") == "" || attr(t, "rel") == "alternate") {
				more = add(attr(t, "href"), false)
			}
		case xml.CharData:
			text = append(text, t...)
		case xml.EndElement:
			switch path(open) {
			case "url/loc", "item/link":
				more = add(string(text), false)
			case "sitemap/loc", "sitemapindex/sitemap": // some leave out the <loc>
				more = add(string(text), true)
			}
			open, text = open[:len(open)-1], text[:0]
		}
	}
	return nil
}

// path returns the last two open elements, which tells a page's <loc> from an image's.
func path(open []string) string { return strings.Join(open[max(0, len(open)-2):], "/") }

func attr(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}
