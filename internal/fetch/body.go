package fetch

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/thresh/thresh/internal/reason"
)

const (
	headSize   = 1024     // what Request.Limit is shown
	smallReply = 64 << 10 // other replies are read up to here, which keeps the connection open
)

// replyBody is the body of a reply other than 2xx. Its status says all that is needed, so a fault
// in it only ends it.
type replyBody struct {
	io.ReadCloser
	left int
}

func (b *replyBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p[:min(len(p), b.left)])
	b.left -= n
	if err != nil || b.left == 0 {
		return n, io.EOF
	}
	return n, nil
}

// pageBody is the body of a 2xx response, decompressed and within the request's limit.
type pageBody struct {
	exchange              *exchange
	wire                  *wire
	contentType, encoding string
	length                int64 // as the server states it, or -1
	leadsOn               bool  // a Refresh header names a URL after its delay

	plain       io.Reader // nil until the first Read
	limit, left int64
}

func newPageBody(x *exchange, res *http.Response) *pageBody {
	b := &pageBody{
		exchange:    x,
		wire:        &wire{in: res.Body, left: smallReply},
		contentType: res.Header.Get("Content-Type"),
		encoding:    strings.Join(res.Header.Values("Content-Encoding"), ","),
		length:      res.ContentLength,
		leadsOn:     strings.Trim(res.Header.Get("Refresh"), "0123456789.;, ") != "",
	}
	if x.request.KeepRaw && b.encoding != "" {
		b.wire.raw = &bytes.Buffer{}
	}
	return b
}

// open starts the decompression, and asks for the limit that suits the first bytes.
func (b *pageBody) open() error {
	decompressed, err := Decompress(b.wire, b.encoding)
	if err != nil {
		return b.wire.blame(err)
	}
	buffered := bufio.NewReaderSize(decompressed, headSize)
	head, err := buffered.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return b.wire.blame(err)
	}
	b.limit, err = b.exchange.request.Limit(b.contentType, head)
	if err != nil && !b.leadsOn {
		return &Error{Kind: Permanent, Reason: reason.Of(err)}
	}
	if b.length > b.limit && !b.exchange.request.Truncate {
		return TooLargeError(b.limit)
	}
	b.plain = buffered
	b.left = b.limit
	b.wire.left += 2 * b.limit
	return nil
}

func (b *pageBody) Read(p []byte) (int, error) {
	if b.plain == nil {
		if err := b.open(); err != nil {
			return 0, err
		}
	}
	// One byte past the limit shows that the body is over it.
	n, err := b.plain.Read(p[:min(int64(len(p)), b.left+1)])
	if int64(n) > b.left {
		if !b.exchange.request.Truncate {
			return 0, TooLargeError(b.limit)
		}
		n, err = int(b.left), io.EOF
	}
	b.left -= int64(n)
	switch {
	case errors.Is(err, io.EOF):
		b.exchange.response.Raw = b.wire.received()
	case err != nil:
		err = b.wire.blame(err)
	}
	return n, err
}

func (b *pageBody) Close() error { return b.wire.in.Close() }

// wire bounds and records the bytes as received, and tells their faults from a decoder's.
type wire struct {
	in   io.ReadCloser
	raw  *bytes.Buffer // nil unless the bytes are wanted
	left int64
	err  error
}

func (w *wire) Read(p []byte) (int, error) {
	if w.left < 0 {
		w.err = &Error{Kind: Permanent, Reason: reason.EndlessBody}
		return 0, w.err
	}
	n, err := w.in.Read(p)
	w.left -= int64(n)
	if w.raw != nil {
		w.raw.Write(p[:n])
	}
	if err != nil && err != io.EOF {
		w.err = err
	}
	return n, err
}

// received returns all the bytes, if they were recorded.
func (w *wire) received() []byte {
	if w.raw == nil {
		return nil
	}
	_, _ = io.Copy(io.Discard, w) // a decoder may leave the last bytes unread
	return w.raw.Bytes()
}

// blame returns the connection's fault, if it had one, and else takes err for the decoder's.
func (w *wire) blame(err error) error {
	if w.err != nil {
		return w.err
	}
	return &Error{Kind: Passing, Reason: reason.BrokenCompression.With(err.Error())}
}
