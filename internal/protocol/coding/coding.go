// Package coding undoes the content codings of HTTP (RFC 9110 section 8.4).
package coding

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	// MaxLayers is the most codings that one body may have.
	MaxLayers  = 3
	zstdWindow = 8 << 20 // RFC 9659
)

// GzipMagic is how a gzip stream begins.
const GzipMagic = "\x1f\x8b"

// Decode undoes the codings of a Content-Encoding header. Unknown names, which servers do put
// there, are passed over, and so is gzip on a body that is not gzip.
func Decode(in io.Reader, encoding string) (io.Reader, error) {
	if encoding == "" {
		return in, nil
	}
	codings := strings.Split(strings.ToLower(encoding), ",")
	if len(codings) > MaxLayers {
		return nil, fmt.Errorf("%d layers of compression", len(codings))
	}
	for _, coding := range slices.Backward(codings) {
		var err error
		in, err = decoder(bufio.NewReader(in), strings.TrimSpace(coding))
		if err != nil {
			return nil, err
		}
	}
	return in, nil
}

func decoder(in *bufio.Reader, coding string) (io.Reader, error) {
	magic, _ := in.Peek(2) // an error comes again at the next read
	switch {
	case len(magic) < 2:
		return in, nil
	case (coding == "gzip" || coding == "x-gzip") && string(magic) == GzipMagic:
		return newGzipMembers(in)
	case coding == "deflate" && isZlibHeader(magic):
		return zlib.NewReader(in)
	case coding == "deflate": // without the zlib wrapper, as some servers send it
		return flate.NewReader(in), nil
	case coding == "br":
		return brotli.NewReader(in), nil
	case coding == "zstd":
		return zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(zstdWindow))
	}
	return in, nil
}

// isZlibHeader applies RFC 1950 section 2.2: the method is deflate, and the check bits hold.
func isZlibHeader(magic []byte) bool {
	return magic[0]&0x0f == 8 && (int(magic[0])<<8|int(magic[1]))%31 == 0
}

// gzipMembers reads the members of a gzip stream (RFC 1952 section 2.2), and ignores what follows
// them, as browsers do. Caches and templates add a newline or a comment there.
type gzipMembers struct {
	in     *bufio.Reader
	member *gzip.Reader
}

func newGzipMembers(in *bufio.Reader) (io.Reader, error) {
	member, err := gzip.NewReader(in)
	if err != nil {
		return nil, err
	}
	member.Multistream(false)
	return &gzipMembers{in: in, member: member}, nil
}

func (g *gzipMembers) Read(p []byte) (int, error) {
	for g.member != nil {
		n, err := g.member.Read(p)
		if errors.Is(err, io.EOF) {
			err = g.next()
		}
		if n > 0 || err != nil || len(p) == 0 {
			return n, err
		}
	}
	return 0, io.EOF
}

func (g *gzipMembers) next() error {
	magic, err := g.in.Peek(len(GzipMagic))
	if string(magic) != GzipMagic {
		g.member = nil
		return err
	}
	err = g.member.Reset(g.in)
	g.member.Multistream(false)
	return err
}
