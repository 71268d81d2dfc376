package html

import (
	"strconv"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

const (
	// MaxLinks is for one page. The largest pages of real manuals have 20,000.
	MaxLinks = 100_000

	// Each link may repeat the page's <base>. These bound the bytes that all the repeats come to.
	freeBaseBytes    = 1 << 20
	baseBytesPerByte = 16
)

func tooLarge(limit int, unit string) error {
	return reason.PageTooLarge.With(strconv.Itoa(limit), unit)
}

// checkLinks refuses a page of size bytes whose links would cost too much to resolve and store.
func checkLinks(doc *document.Document, size int) error {
	links := len(doc.Links) + len(doc.Embeds)
	if links > MaxLinks {
		return tooLarge(MaxLinks, "links")
	}
	limit := freeBaseBytes + baseBytesPerByte*size
	if links > 0 && len(doc.Base) > limit/links {
		return tooLarge(limit, "bytes of links that repeat its <base>")
	}
	return nil
}
