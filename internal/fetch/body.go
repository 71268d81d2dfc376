package fetch

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	headSize   = 1024     // what Request.Limit is shown
	smallReply = 64 << 10 // other replies are read up to here, which keeps the connection open
)

func (x *exchange) read(res *http.Response) error {
	if res.StatusCode/100 != 2 {
		x.response.Raw, _ = io.ReadAll(io.LimitReader(res.Body, smallReply)) // the status says all that is needed
		return nil
	}
	wire := &wireReader{in: res.Body, left: smallReply}
	encoding := strings.Join(res.Header.Values("Content-Encoding"), ",")
	if x.KeepRaw && encoding != "" {
		wire.raw = &bytes.Buffer{}
	}
	in, err := Decompress(wire, encoding)
	var body []byte
	if err == nil {
		body, err = readUpTo(in, make([]byte, 0, headSize), headSize)
	}
	if err != nil {
		return wire.blame(err)
	}
	limit, err := x.Limit(res.Header.Get("Content-Type"), body)
	if err != nil {
		return err
	}
	if res.ContentLength > limit && !x.Truncate {
		return TooLargeError(limit)
	}
	wire.left += 2 * limit
	body = slices.Grow(body, int(min(max(res.ContentLength, 16<<10), limit, 4<<20)))
	if body, err = readUpTo(in, body, limit+1); err != nil {
		return wire.blame(err)
	}
	if int64(len(body)) > limit && !x.Truncate {
		return TooLargeError(limit)
	}
	x.response.Body = body[:min(int64(len(body)), limit)]
	if x.response.Raw = x.response.Body; wire.raw != nil {
		_, _ = io.Copy(io.Discard, wire) // a decoder may leave the last bytes unread
		x.response.Raw = wire.raw.Bytes()
	}
	return nil
}

// readUpTo appends from in until its end, or until body has size bytes.
func readUpTo(in io.Reader, body []byte, size int64) ([]byte, error) {
	for int64(len(body)) < size {
		if len(body) == cap(body) {
			body = slices.Grow(body, len(body))
		}
		n, err := in.Read(body[len(body):min(int64(cap(body)), size)])
		if body = body[:len(body)+n]; err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return body, nil
}

// wireReader bounds and records the bytes as received, and tells their faults from a decoder's.
type wireReader struct {
	in   io.Reader
	raw  *bytes.Buffer
	left int64
	err  error
}

func (w *wireReader) Read(p []byte) (int, error) {
	if w.left < 0 {
		w.err = &Error{TooLarge, "too large: the compressed body does not end"}
		return 0, w.err
	}
	n, err := w.in.Read(p)
	if w.left -= int64(n); w.raw != nil {
		w.raw.Write(p[:n])
	}
	if err != nil && err != io.EOF {
		w.err = err
	}
	return n, err
}

func (w *wireReader) blame(err error) error {
	if w.err != nil {
		return classify(w.err, true)
	}
	return &Error{Passing, "broken compression: " + err.Error()}
}

// Decompress undoes the codings of a Content-Encoding header. Unknown names, which servers do put
// there, are passed over, and so is gzip on a body that is not gzip.
func Decompress(in io.Reader, encoding string) (io.Reader, error) {
	if encoding == "" {
		return in, nil
	}
	codings := strings.Split(strings.ToLower(encoding), ",")
	if len(codings) > 3 {
		return nil, fmt.Errorf("%d layers of compression", len(codings))
	}
	for _, coding := range slices.Backward(codings) {
		buffered := bufio.NewReader(in)
		magic, _ := buffered.Peek(2) // an error comes again at the next read
		var err error
		switch coding, in = strings.TrimSpace(coding), buffered; {
		case len(magic) < 2:
		case (coding == "gzip" || coding == "x-gzip") && string(magic) == "\x1f\x8b":
			in, err = gzip.NewReader(in)
		case coding == "deflate" && magic[0]&0x0f == 8 && (int(magic[0])<<8|int(magic[1]))%31 == 0:
			in, err = zlib.NewReader(in)
		case coding == "deflate": // without the zlib wrapper, as some servers send it
			in = flate.NewReader(in)
		case coding == "br":
			in = brotli.NewReader(in)
		case coding == "zstd": // RFC 9659 sets the window
			in, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8<<20))
		}
		if err != nil {
			return nil, err
		}
	}
	return in, nil
}
