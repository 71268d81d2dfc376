// Package textfile reads text files as people save them: compressed or not, in any common
// encoding, with any line ends, and as tables with any delimiter.
package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

// SampleSize is how much of its input a reader from this package can Peek at.
const SampleSize = 64 << 10

const (
	headSize  = 1024 // the bytes that tell a file's encoding
	endOfFile = 0x1a // DOS tools append it
)

// Decompress undoes gzip or zstd, told by content, and passes other input through.
func Decompress(r io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(r, SampleSize)
	magic, _ := in.Peek(4) // an error comes again at the next read
	var err error
	switch {
	case bytes.HasPrefix(magic, []byte{0x1f, 0x8b}):
		r, err = gzip.NewReader(in)
	case isZstd(magic):
		r, err = newZstdReader(in)
	default:
		return in, nil
	}
	if err != nil {
		return nil, fmt.Errorf("decompress: %w", err)
	}
	return bufio.NewReaderSize(r, SampleSize), nil
}

// NewReader returns r decompressed, as UTF-8 without byte order marks and with LF line ends.
func NewReader(r io.Reader) (*bufio.Reader, error) {
	in, err := Decompress(r)
	if err != nil {
		return nil, err
	}
	head, _ := in.Peek(headSize)
	return bufio.NewReaderSize(transform.NewReader(in, decoder(head)), SampleSize), nil
}

// Decode is [NewReader] for uncompressed text in memory.
func Decode(text []byte) string {
	clean, _, _ := transform.Bytes(decoder(text[:min(len(text), headSize)]), text) // neither step can fail
	return string(clean)
}

// IsWide reports whether a text is in UTF-16 or UTF-32.
func IsWide(text []byte) bool { return wideEncoding(text[:min(len(text), headSize)]) != nil }

// IsBinary reports whether a file that starts with head is not text.
func IsBinary(head []byte) bool {
	head = head[:min(len(head), headSize)]
	controls := 0
	for _, r := range Decode(head) {
		if isControl(r) || r == utf8.RuneError {
			controls++
		}
	}
	// Text may have a few stray ones: two, or one in 50 bytes.
	return controls > 2 && controls*50 > len(head)
}

// isControl reports whether r is a control character that text has no use for. White space and the
// escape of terminal colours do occur in text.
func isControl(r rune) bool { return r < '\t' || ('\r' < r && r < endOfFile) }

func decoder(head []byte) transform.Transformer {
	if wide := wideEncoding(head); wide != nil {
		return transform.Chain(wide.NewDecoder(), &cleaner{})
	}
	return &cleaner{}
}

// wideEncoding tells UTF-16 and UTF-32 by their mark, or UTF-16 by the zeros in Latin text.
func wideEncoding(head []byte) encoding.Encoding {
	var zeros [2]int // at even and at odd offsets
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	// In Latin text most high bytes are zero, and hardly any low ones.
	areHighBytes := func(high, low int) bool { return high > len(head)/4 && low <= high/16 }
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe"), areHighBytes(zeros[1], zeros[0]):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), areHighBytes(zeros[0], zeros[1]):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// cleaner reads UTF-8, and any byte that is not UTF-8 as Windows-1252. Deciding byte by byte
// needs no look-ahead, and is right for files that were pasted together from both.
type cleaner struct{ afterCR bool }

func (c *cleaner) Reset() { c.afterCR = false }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	for nSrc < len(src) {
		if len(dst)-nDst < utf8.UTFMax {
			return nDst, nSrc, transform.ErrShortDst
		}
		if b := src[nSrc]; b >= ' ' && b < utf8.RuneSelf {
			dst[nDst] = b
			nDst++
			nSrc++
			c.afterCR = false
			continue
		}
		r, size := utf8.DecodeRune(src[nSrc:])
		if r == utf8.RuneError && size == 1 {
			if !atEOF && !utf8.FullRune(src[nSrc:]) {
				return nDst, nSrc, transform.ErrShortSrc
			}
			r = charmap.Windows1252.DecodeByte(src[nSrc])
		}
		switch {
		case r == '\r':
			nDst += copy(dst[nDst:], "\n")
		case r == '\n' && c.afterCR, r == '\ufeff', r == endOfFile:
			// These are dropped.
		default:
			nDst += utf8.EncodeRune(dst[nDst:], r)
		}
		nSrc += size
		c.afterCR = r == '\r'
	}
	return nDst, nSrc, nil
}
