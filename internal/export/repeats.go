package export

import (
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/export/passage"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/textproc"
)

const (
	// shortestRepeat is the fewest words of a passage that is given once. A shorter one means what its page makes of it.
	shortestRepeat = 50

	// mostAlsoAt bounds the other pages that a passage names, since a notice may stand on a million.
	mostAlsoAt = 1000
)

// era says when a page had a text: at the point that changes are asked from, now, or both.
type era uint8

const (
	before era = 1 << iota
	now
)

// holder is a page that has a passage, with all that ranks it. Each of these is in the change log, so that
// the best page of an earlier point can be told again.
type holder struct {
	Era               era
	URLID             int64
	Canonical, Locale string
	Format            document.Format
	IsArchive         bool
}

// repeats knows the pages that have each long passage.
type repeats struct {
	rules *dedup.Rules
	notes *store.Scratch // a holder under "KEY URL ERA", and the best of several under "best ERA KEY"
}

// isLong counts two characters of a script without spaces as a word.
func isLong(p passage.Passage) bool {
	halves := 2 * (strings.Count(p.Words, " ") + 1)
	for _, r := range p.Words {
		if halves >= 2*shortestRepeat {
			break
		}
		if textproc.IsUnspaced(r) {
			halves++
		}
	}
	return halves >= 2*shortestRepeat
}

func hashOf(text string) string { return fmt.Sprintf("%x", xxh3.HashString128(text).Bytes()) }

func (r repeats) add(p *model.Page, passages []passage.Passage, when era) {
	facts, _ := json.Marshal(holder{when, p.URLID, p.Canonical, p.Locale, p.Format, p.IsArchive}) // These can all be encoded.
	for _, passage := range passages {
		if isLong(passage) {
			r.notes.Set(fmt.Sprint(hashOf(passage.Text), " ", p.URL, " ", when), string(facts))
		}
	}
}

// holders yields the pages that have a passage, by URL.
func (r repeats) holders(key string, when era) iter.Seq[*model.Page] {
	return func(yield func(*model.Page) bool) {
		for place, facts := range r.notes.Under(key + " ") {
			var h holder
			_ = json.Unmarshal([]byte(facts), &h) // add has encoded it.
			url := place[:strings.LastIndexByte(place, ' ')]
			page := &model.Page{URL: url, URLID: h.URLID, Canonical: h.Canonical, Locale: h.Locale, Format: h.Format, IsArchive: h.IsArchive}
			if h.Era&when != 0 && !yield(page) {
				return
			}
		}
	}
}

// home returns the id of the URL on which a passage is given, or 0 for a short one and one that no page has.
func (r repeats) home(p passage.Passage, when era) (urlID int64, isShared bool) {
	const rankedAtOnce = 1000
	if !isLong(p) {
		return 0, false
	}
	key := hashOf(p.Text)
	decided := fmt.Sprint("best ", when, " ", key)
	if urlID, err := strconv.ParseInt(r.notes.Get(decided), 10, 64); err == nil {
		return urlID, true
	}
	var pages []*model.Page
	for page := range r.holders(key, when) {
		if len(pages) == rankedAtOnce {
			pages = []*model.Page{r.rules.BestFor(p.Words, pages)}
		}
		pages = append(pages, page)
	}
	switch len(pages) {
	case 0:
		return 0, false
	case 1:
		return pages[0].URLID, false
	}
	urlID = r.rules.BestFor(p.Words, pages).URLID
	r.notes.Set(decided, fmt.Sprint(urlID))
	return urlID, true
}

// alsoAt returns the pages other than its home that have a passage.
func (r repeats) alsoAt(p passage.Passage, home int64, when era) (urls []string) {
	for page := range r.holders(hashOf(p.Text), when) {
		if page.URLID != home {
			urls = append(urls, page.URL)
		}
		if len(urls) == mostAlsoAt {
			break
		}
	}
	return urls
}
