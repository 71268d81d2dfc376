package textfile

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

const (
	headSize = 1024 // the bytes that the library looks at
	western  = "windows-1252"
)

var byteOrderMark = []byte("\ufeff")

// decoder is the one place where a charset is chosen. The library goes by byte order mark, content
// type, then <meta> element (HTML Standard, section 13.2.3). Only a page can declare with a <meta>;
// any other text just quotes it.
//
// The library's default is Windows-1252, also for UTF-8 whose first accent comes after the head. So
// that default is applied only to what is not UTF-8, and has no name.
func decoder(head []byte, contentType string, isPage bool) (_ transform.Transformer, name string) {
	_, parameters, _ := strings.Cut(contentType, ";") // The library ignores them after an empty or bad type.
	found, name, isCertain := charset.DetermineEncoding(head, "text/plain;"+parameters)
	isDefault := found == charmap.Windows1252 // A declared one comes wrapped.
	if isDefault || !isPage && (!isCertain || name == western) {
		return unlessUTF8{charmap.Windows1252.NewDecoder()}, ""
	}
	found, _ = charset.Lookup(name) // The one found for UTF-8 may let bad bytes through.
	return found.NewDecoder(), name
}

// DecodePage returns an HTML page as valid UTF-8, and the name of the charset that it was in.
func DecodePage(page []byte, contentType string) (text []byte, name string) {
	decode, name := decoder(page, contentType, true)
	if name == "" {
		decode, name = decoder(page, XMLType(page), true)
	}
	if (name == "" || name == "utf-8") && utf8.Valid(page) {
		return bytes.TrimPrefix(page, byteOrderMark), "utf-8"
	}
	if name == "" {
		decode, name = decoder(charsetElement(page), "", true)
	}
	text, _, _ = transform.Bytes(decode, page) // A decoder replaces what it cannot read.
	return bytes.TrimPrefix(text, byteOrderMark), cmp.Or(name, western)
}

// charsetElement returns a page's first <meta> that names a charset. Browsers obey one that a long
// script or comment has pushed past the head.
func charsetElement(page []byte) []byte {
	for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
		if tag := bytes.ToLower(tokens.Raw()); bytes.HasPrefix(tag, []byte("<meta")) && bytes.Contains(tag, []byte("charset")) {
			return tag
		}
	}
	return nil
}

// IsWide reports whether a text is in UTF-16.
func IsWide(text []byte) bool {
	_, name := decoder(text, "", false)
	return strings.HasPrefix(name, "utf-16")
}

var xmlDeclaration = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// XMLType returns the content type that a text's XML declaration amounts to, or "".
func XMLType(text []byte) string {
	m := xmlDeclaration.FindSubmatch(text[:min(len(text), headSize)])
	switch {
	case m == nil:
		return ""
	case bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf-")):
		return "text/xml" // What could be read as ASCII is not UTF-16, whatever it says.
	}
	return "text/xml; charset=" + string(m[1])
}

// unlessUTF8 passes each line that is valid UTF-8 as it is, and decodes the others. A stream cannot
// be checked as a whole before it is read.
type unlessUTF8 struct{ transform.Transformer }

// maxPiece is how much of a long line is taken at once. Decoded, it must fit a transform.Reader's 4 KiB.
const maxPiece = 1024

func (u unlessUTF8) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		piece := firstPiece(src[nSrc:], atEOF)
		if piece == nil {
			return nDst, nSrc, transform.ErrShortSrc
		}
		decode := u.Transformer
		if utf8.Valid(piece) {
			decode = transform.Nop
		}
		n, _, err := decode.Transform(dst[nDst:], piece, true)
		if err != nil {
			return nDst, nSrc, err
		}
		nDst += n
		nSrc += len(piece)
	}
	return nDst, nSrc, nil
}

// firstPiece returns the first line, or the first characters of a long one, or nil if more must be read.
func firstPiece(src []byte, atEOF bool) []byte {
	end := min(len(src), maxPiece)
	if i := bytes.IndexByte(src[:end], '\n'); i >= 0 {
		return src[:i+1]
	}
	if end == len(src) && !atEOF {
		return nil
	}
	for end < len(src) && end > maxPiece-utf8.UTFMax && !utf8.RuneStart(src[end]) {
		end--
	}
	return src[:end]
}
