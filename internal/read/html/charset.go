package html

import (
	"bytes"
	"fmt"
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
const (
	metaWindow = 64 << 10
	firstScan  = 1024
)

var byteOrderMarks = map[string]string{"\xef\xbb\xbf": "utf-8", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be"}

var charsetParam = regexp.MustCompile(`(?i)charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s;"'][^\s;]*))`)

// Charset names a page's encoding as browsers decide it (HTML Standard, section 13.2.3): by byte
// order mark, header, then meta element. That of an undeclared page is guessed.
func Charset(body []byte, contentType string) string {
	for mark, name := range byteOrderMarks {
		if bytes.HasPrefix(body, []byte(mark)) {
			return name
		}
	}
	if name := DeclaredCharset(contentType); name != "" {
		return name
	}
	switch { // A saved page may have lost its mark. Its first "<" shows the byte order (XML 1.0, appendix F).
	case bytes.HasPrefix(body, []byte("<\x00")):
		return "utf-16le"
	case bytes.HasPrefix(body, []byte("\x00<")):
		return "utf-16be"
	}
	name := metaCharset(body[:min(len(body), metaWindow)])
	switch {
	case strings.HasPrefix(name, "utf-16"): // The declaration was readable as ASCII, so it is wrong.
		return "utf-8"
	case name == "x-user-defined":
		return western
	case name != "":
		return name
	}
	return GuessCharset(body)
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
	read := 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		read += len(tokens.Raw())
		if read < firstScan {
			tokens.NextIsNotRawText() // A browser's first scan looks inside scripts too.
		}
		tag, _ := tokens.TagName()
		if kind == html.EndTagToken || atom.Lookup(tag) != atom.Meta {
			continue
		}
		attrs := tagAttributes(tokens)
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

// tagAttributes returns the attributes of the current tag. Of repeated ones, the first with a value counts.
func tagAttributes(tokens *html.Tokenizer) map[string]string {
	attrs := map[string]string{}
	for {
		key, value, more := tokens.TagAttr()
		if attrs[string(key)] == "" {
			attrs[string(key)] = string(value)
		}
		if !more {
			return attrs
		}
	}
}

// Decode returns body, which is in the named encoding, as valid UTF-8.
func Decode(body []byte, charset string) []byte {
	alreadyUTF8 := charset == "utf-8" && utf8.Valid(body)
	e, err := htmlindex.Get(charset)
	if err == nil && !alreadyUTF8 {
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
			out = fmt.Appendf(out, "%%%02X", c)
		}
	}
	return string(out)
}
