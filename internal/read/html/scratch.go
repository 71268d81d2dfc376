package html

import (
	"sync"

	"github.com/thresh/thresh/internal/model/document"
)

// scratch holds the lists that grow while a page is walked. The next page uses them again, since growing
// them anew would make a quarter of a crawl's garbage. What a document keeps must be copied out.
type scratch struct {
	blocks []document.Block
	tags   []document.Tag
	links  []document.Link
	spans  []span
	boxes  []box
	text   []byte
}

var scratches = sync.Pool{New: func() any { return &scratch{} }}

func (s *scratch) release() {
	*s = scratch{
		blocks: emptied(s.blocks), tags: emptied(s.tags), links: emptied(s.links),
		spans: emptied(s.spans), boxes: emptied(s.boxes), text: emptied(s.text),
	}
	scratches.Put(s)
}

// emptied lets go of the strings in a list, and of a list that only a rare page needs.
func emptied[T any](list []T) []T {
	const longest = 1 << 16
	if cap(list) > longest {
		return nil
	}
	clear(list)
	return list[:0]
}
