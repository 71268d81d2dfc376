package learn

import (
	"maps"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Turns is how many turns a host's URLs are sorted into by their yield. It bounds how often one is put off.
const Turns = 4

// benefitOfDoubt is the kept pages that each family starts with, so that a few copies do not put it off.
const benefitOfDoubt = 4

// Yield counts the answers of a family of URLs. Only one that has wasted a request is watched.
type Yield struct {
	Fetched int `json:"fetched"`
	Wasted  int `json:"wasted"`
}

// familyOf returns a URL's pattern up to its first segment with a digit, or else its folder. So the files
// of all commits are one family, /src/commit/*, apart from those of a branch. A query makes a family of its own.
func familyOf(url string) string {
	path, query := weburl.CutQuery(url)
	family, _, hasStar := strings.Cut(patternOf(path), "*")
	switch {
	case query != "":
		return family + "?"
	case hasStar:
		return family + "*"
	}
	return parentPattern(path)
}

// ObserveYield counts the first answer of a URL.
func (h *Host) ObserveYield(url string, isKept bool) {
	if isKept && len(h.Yields) == 0 {
		return
	}
	family := familyOf(url)
	if h.Yields[family] == nil && !isKept {
		if h.Yields == nil {
			h.Yields = map[string]*Yield{}
		}
		if len(h.Yields) >= maxPatterns {
			maps.DeleteFunc(h.Yields, func(_ string, y *Yield) bool { return y.Wasted < hardlyBegun || y.turn() == 0 })
		}
		if len(h.Yields) < maxPatterns {
			h.Yields[family] = &Yield{}
		}
	}
	if y := h.Yields[family]; y != nil {
		y.Fetched++
		if !isKept {
			y.Wasted++
		}
	}
}

func (y *Yield) turn() int { return Turns * y.Wasted / (y.Fetched + benefitOfDoubt) }

// Turn returns when a URL is to be fetched: from 0, while its family yields kept pages, to Turns-1.
func (h *Host) Turn(url string) int {
	if len(h.Yields) == 0 {
		return 0
	}
	if y := h.Yields[familyOf(url)]; y != nil {
		return y.turn()
	}
	return 0
}
