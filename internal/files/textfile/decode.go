// Package textfile reads text files as people save them: compressed or not, in any common
// encoding, with any line ends, and as tables with any delimiter.
package textfile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/transform"
)

// SampleSize is how much of its input a reader from this package can Peek at.
const SampleSize = 64 << 10

const endOfFile = 0x1a // DOS tools append it

// Compression is how a file is packed.
type Compression uint8

// The compressions that are read and written.
const (
	Uncompressed Compression = iota
	Gzip
	Zstd
)

// CompressionOf tells a file's compression by its first bytes.
func CompressionOf(in *bufio.Reader) Compression {
	magic, _ := in.Peek(4) // an error comes again at the next read
	switch {
	case bytes.HasPrefix(magic, []byte{0x1f, 0x8b}):
		return Gzip
	case isZstd(magic):
		return Zstd
	}
	return Uncompressed
}

// Decompress undoes gzip or zstd, told by content, and passes other input through.
func Decompress(r io.Reader) (*bufio.Reader, error) {
	in := bufio.NewReaderSize(r, SampleSize)
	var err error
	switch CompressionOf(in) {
	case Gzip:
		r, err = gzip.NewReader(in)
	case Zstd:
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
	return NewReaderAs(in, ""), nil
}

// NewReaderAs is [NewReader] for uncompressed text whose content type may name its charset.
func NewReaderAs(in *bufio.Reader, contentType string) *bufio.Reader {
	head, _ := in.Peek(headSize) // an error comes again at the next read
	return bufio.NewReaderSize(transform.NewReader(in, plainText(head, contentType)), SampleSize)
}

// Decode is [NewReader] for uncompressed text in memory.
func Decode(text []byte) string { return DecodeAs(text, "") }

// DecodeAs is [NewReaderAs] for text in memory.
func DecodeAs(text []byte, contentType string) string {
	clean, _, _ := transform.Bytes(plainText(text, contentType), text) // neither step can fail
	return string(clean)
}

func plainText(head []byte, contentType string) transform.Transformer {
	decode, _ := decoder(head, contentType, false)
	return transform.Chain(decode, &cleaner{})
}

// IsBinary reports whether a file that starts with head is not text.
func IsBinary(head []byte) bool {
	head = head[:min(len(head), headSize)]
	controls := 0
	for _, r := range Decode(head) {
		if isControl(r) {
			controls++
		}
	}
	// Text may have a few stray ones: two, or one in 50 bytes.
	return controls > 2 && controls*50 > len(head)
}

// isControl reports whether r is a control character that text has no use for. White space and the
// escape of terminal colours do occur in text.
func isControl(r rune) bool { return r < '\t' || ('\r' < r && r < endOfFile) }

// cleaner makes each line end an LF, and drops byte order marks and DOS's end of file.
type cleaner struct{ afterCR bool }

func (c *cleaner) Reset() { c.afterCR = false }

func (c *cleaner) Transform(dst, src []byte, _ bool) (nDst, nSrc int, err error) {
	for ; nSrc < len(src); nSrc++ {
		if nDst == len(dst) {
			return nDst, nSrc, transform.ErrShortDst
		}
		b := src[nSrc]
		switch {
		case b == byteOrderMark[0] && bytes.HasPrefix(src[nSrc:], byteOrderMark): // Decoders write whole characters.
			nSrc += len(byteOrderMark) - 1
		case b == '\r':
			dst[nDst] = '\n'
			nDst++
		case b != endOfFile && (b != '\n' || !c.afterCR):
			dst[nDst] = b
			nDst++
		}
		c.afterCR = b == '\r'
	}
	return nDst, nSrc, nil
}
