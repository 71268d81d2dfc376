package html

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// metaWindow is how far into a page its charset is looked for. Browsers scan 1,024 bytes first,
// and start again when they meet a declaration later.
const metaWindow = 64 << 10

var charsetParam = regexp.MustCompile(`(?i)charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;"'][^\s;]*))`)

// Charset names a page's encoding as browsers decide it (HTML Standard, section 13.2.3): by byte
// order mark, header, then meta element. An undeclared page is UTF-8 if it can be, else Windows-1252.
func Charset(body []byte, contentType string) string {
	for mark, name := range map[string]string{"\xef\xbb\xbf": "utf-8", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be"} {
		if bytes.HasPrefix(body, []byte(mark)) {
			return name
		}
	}
	if name := DeclaredCharset(contentType); name != "" {
		return name
	}
	switch name := metaCharset(body[:min(len(body), metaWindow)]); {
	case strings.HasPrefix(name, "utf-16"): // it was just read as ASCII, so it is not
		return "utf-8"
	case name == "x-user-defined", name == "" && !utf8.Valid(body):
		return "windows-1252"
	case name != "":
		return name
	}
	return "utf-8"
}

// DeclaredCharset returns the encoding that a Content-Type value names, or "".
func DeclaredCharset(contentType string) string {
	m := charsetParam.FindStringSubmatch(contentType)
	if m == nil {
		return ""
	}
	return encodingName(m[1] + m[2] + m[3])
}

func encodingName(label string) string {
	e, err := htmlindex.Get(label)
	if err != nil {
		return ""
	}
	name, _ := htmlindex.Name(e)
	return name
}

var xmlDeclaration = regexp.MustCompile(`^<\?xml[^>]*encoding=["']([^"']+)`)

func metaCharset(head []byte) string {
	tokens := html.NewTokenizer(bytes.NewReader(head))
	for kind, read := tokens.Next(), 0; kind != html.ErrorToken; kind = tokens.Next() {
		if read += len(tokens.Raw()); read < 1024 {
			tokens.NextIsNotRawText() // the first scan looks inside scripts too
		}
		if tag, _ := tokens.TagName(); kind == html.EndTagToken || atom.Lookup(tag) != atom.Meta {
			continue
		}
		attrs := map[string]string{}
		for more := true; more; {
			var key, value []byte
			if key, value, more = tokens.TagAttr(); attrs[string(key)] == "" {
				attrs[string(key)] = string(value)
			}
		}
		name := encodingName(attrs["charset"])
		if name == "" && strings.EqualFold(attrs["http-equiv"], "content-type") {
			name = DeclaredCharset(attrs["content"])
		}
		if name != "" {
			return name
		}
	}
	if m := xmlDeclaration.FindSubmatch(head); m != nil {
		return encodingName(string(m[1]))
	}
	return ""
}

// Decode returns body, which is in the named encoding, as valid UTF-8.
func Decode(body []byte, charset string) []byte {
	if e, err := htmlindex.Get(charset); err == nil && (charset != "utf-8" || !utf8.Valid(body)) {
		if decoded, err := e.NewDecoder().Bytes(body); err == nil {
			body = decoded
		}
	}
	return bytes.TrimPrefix(body, []byte("\ufeff"))
}

// encodeQuery escapes a link's query in the page's own encoding, as browsers send it.
func encodeQuery(ref, charset string) string {
	path, query, ok := strings.Cut(ref, "?")
	e, err := htmlindex.Get(charset)
	if !ok || err != nil {
		return ref
	}
	query, _ = encoding.HTMLEscapeUnsupported(e.NewEncoder()).String(query)
	out := []byte(path + "?")
	for _, c := range []byte(query) {
		if c < utf8.RuneSelf {
			out = append(out, c)
		} else {
			out = append(out, '%', "0123456789ABCDEF"[c>>4], "0123456789ABCDEF"[c&15])
		}
	}
	return string(out)
}
