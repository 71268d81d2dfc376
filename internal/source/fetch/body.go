package fetch

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/coding"
)

const (
	headSize = 1024 // what Request.Limit is shown

	// A body is looked at each time that it has grown by this factor, so one that is refused is not
	// received to its end. The looks add at most 4/3 to the work of decompressing it.
	lookFactor = 4
	firstLook  = 64 << 10 // at a compressed body; most pages have ended by then
	maxLeadIn  = 1 << 20  // compressed bytes that may come before the head is complete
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

// pageBody is the body of a 2xx response. It is received while the request lasts, and loaded after it.
type pageBody struct {
	request               Request
	budget                *budget
	contentType, encoding string
	length                int64 // as the server states it, or -1
	leadsOn               bool  // a Refresh header names a URL after its delay

	wire       spool
	limit      int64
	knowsLimit bool
	isGzipFile bool // it is still compressed when its Content-Encoding is undone, as sitemaps are

	// As of the last look.
	size  int64  // decompressed; counted only until it is over the limit
	small []byte // the start of the decompressed body, and all of a small one
}

func newPageBody(x *exchange, res *http.Response) *pageBody {
	return &pageBody{
		request:     x.request,
		budget:      x.budget,
		contentType: res.Header.Get("Content-Type"),
		encoding:    strings.Join(res.Header.Values("Content-Encoding"), ","),
		length:      res.ContentLength,
		leadsOn:     strings.Trim(res.Header.Get("Refresh"), "0123456789.;, ") != "",
	}
}

// receive reads the body to its end, or until it is known to be refused or cut. The context is the
// caller's, and has no timeout.
func (b *pageBody) receive(ctx context.Context, in io.Reader, clock *stopwatch) error {
	b.wire.expect(b.length)
	next := int64(headSize)
	if b.encoding != "" {
		next = firstLook
	}
	for {
		fault := b.wire.fill(in, next)
		isWhole := errors.Is(fault, io.EOF)
		resume := clock.pause()
		err := b.look(ctx, isWhole)
		resume()
		switch {
		case err != nil:
			return err
		case b.size > b.limit && !b.request.Truncate:
			return tooLarge(b.limit)
		case isWhole || b.size > b.limit:
			return nil
		case fault != nil:
			return fault
		case b.wire.size() > b.wireLimit():
			return &Error{Kind: Permanent, Reason: reason.EndlessBody}
		}
		next = min(next*lookFactor, b.wireLimit()+1)
	}
}

// wireLimit is the most bytes to receive. A compressed stream can go on without giving any output.
func (b *pageBody) wireLimit() int64 {
	switch {
	case !b.knowsLimit:
		return maxLeadIn
	case b.encoding == "":
		return b.limit
	}
	return model.SmallReply + 2*b.limit
}

// look finds the size of what has been received so far, and the limit once the head is there.
func (b *pageBody) look(ctx context.Context, isWhole bool) error {
	if b.encoding == "" {
		b.small = b.wire.head
		b.size = b.wire.size()
		if err := b.askLimit(isWhole); err != nil || !b.knowsLimit {
			b.size = 0
			return err
		}
		return nil
	}
	b.size = 0
	var refusal error
	err := b.decode(ctx, func(plain io.Reader) error {
		var err error
		b.small, err = io.ReadAll(io.LimitReader(plain, smallBody+1))
		refusal = b.askLimit(isWhole && err == nil)
		if refusal != nil || !b.knowsLimit {
			return err
		}
		b.size = int64(len(b.small))
		if err == nil && b.size > smallBody {
			var rest int64
			rest, err = io.Copy(io.Discard, io.LimitReader(plain, b.limit+1-b.size))
			b.size += rest
		}
		return err
	})
	switch {
	case refusal != nil:
		return refusal
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && isWhole && b.size <= b.limit: // A part of a stream always ends in an error.
		return &Error{Kind: Passing, Reason: reason.BrokenCompression.With(err.Error())}
	}
	return nil
}

// askLimit asks once for the limit that suits the first bytes, when those have come.
func (b *pageBody) askLimit(isWhole bool) error {
	if b.knowsLimit || (len(b.small) < headSize && !isWhole) {
		return nil
	}
	limit, err := b.request.Limit(b.contentType, b.small[:min(len(b.small), headSize)])
	if err != nil && !b.leadsOn {
		return &Error{Kind: Permanent, Reason: reason.Of(err)}
	}
	if b.length > limit && !b.request.Truncate {
		return tooLarge(limit)
	}
	b.limit = limit
	b.knowsLimit = true
	b.isGzipFile = bytes.HasPrefix(b.small, []byte(coding.GzipMagic))
	return nil
}

// decode calls read with what has been received, decompressed.
func (b *pageBody) decode(ctx context.Context, read func(plain io.Reader) error) error {
	if windows := windowsFor(b.encoding); windows > 0 {
		if err := b.budget.windows.Acquire(ctx, windows); err != nil {
			return err
		}
		defer b.budget.windows.Release(windows)
	}
	plain, err := coding.Decode(b.wire.reader(), b.encoding)
	if err != nil {
		return err
	}
	return read(plain)
}

// load waits for the body's share of the budget, if it needs one, and puts the body in the response.
func (b *pageBody) load(ctx context.Context, response *model.Response) (err error) {
	size := min(b.size, b.limit)
	wantsRaw := b.request.KeepRaw && b.encoding != ""
	cost := size + b.unpackedSize(ctx)
	if wantsRaw {
		cost += b.wire.size()
	}
	if cost > smallBody {
		response.Release, err = b.budget.share(ctx, cost)
		if err != nil {
			return err
		}
	}
	body, err := b.firstBytes(ctx, size)
	if err != nil {
		return err
	}
	raw := body
	if wantsRaw {
		raw, err = b.wire.bytes()
		if err != nil {
			return err
		}
	}
	response.Body = body
	response.Raw = raw
	return nil
}

func (b *pageBody) firstBytes(ctx context.Context, size int64) ([]byte, error) {
	if size <= int64(len(b.small)) {
		return b.small[:size], nil
	}
	body := make([]byte, size)
	return body, b.decode(ctx, func(plain io.Reader) error {
		_, err := io.ReadFull(plain, body)
		return err
	})
}

// unpackedSize returns how much a gzip file holds, up to the limit, and 0 for any other body.
func (b *pageBody) unpackedSize(ctx context.Context) (size int64) {
	if !b.isGzipFile {
		return 0
	}
	_ = b.decode(ctx, func(file io.Reader) error { // Whoever reads the file reports its faults.
		content, err := coding.Decode(file, "gzip")
		if err == nil {
			size, err = io.Copy(io.Discard, io.LimitReader(content, b.limit))
		}
		return err
	})
	return size
}

// divertedBody stands in for a page's body, of which colly would make a copy outside the budget.
// Reading it receives the body, and gives no bytes.
type divertedBody struct {
	io.Closer
	receive func() error
}

func (d divertedBody) Read([]byte) (int, error) {
	if err := d.receive(); err != nil {
		return 0, err
	}
	return 0, io.EOF
}
