package sitemap

import (
	"bufio"
	"bytes"
	"io"
	"mime"
	"regexp"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/protocol/coding"
)

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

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
	encoding, err := htmlindex.Get(declaredEncoding(head, contentType))
	if err != nil {
		return textfile.NewReader(in)
	}
	switch name, _ := htmlindex.Name(encoding); name {
	case "utf-8", "utf-16le", "utf-16be", "windows-1252":
		return textfile.NewReader(in) // It tells these apart by content, and they are often mislabelled.
	}
	return textfile.NewReader(encoding.NewDecoder().Reader(in))
}

// declaredEncoding returns the label of a file's encoding, or "". The file's own word beats the
// header, which is often only the server's default.
func declaredEncoding(head []byte, contentType string) string {
	if bytes.HasPrefix(head, []byte("\ufeff")) || textfile.IsWide(head) {
		return ""
	}
	if m := declaration.FindSubmatch(head); m != nil {
		return string(m[1])
	}
	_, parameters, _ := mime.ParseMediaType(contentType) // A bad header declares nothing.
	return parameters["charset"]
}
