package dedup

import (
	"math"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model"
)

const (
	cachedWords     = 200_000
	cachedVerdicts  = 20_000
	profileOverhead = 300 // what a profile takes beside its text, in words
)

// cache holds recent profiles and verdicts, so that settling repeats little work.
type cache struct {
	profiles *simplelru.LRU[int64, *verdict.Profile]
	words    int
	verdicts *simplelru.LRU[[2]int64, model.Verdict]
}

func newCache() *cache {
	c := &cache{}
	// Only a size below 1 is an error.
	c.profiles, _ = simplelru.NewLRU(math.MaxInt, func(_ int64, p *verdict.Profile) { c.words -= weight(p) })
	c.verdicts, _ = simplelru.NewLRU[[2]int64, model.Verdict](cachedVerdicts, nil)
	return c
}

func weight(p *verdict.Profile) int { return len(p.Terms()) + profileOverhead }

func (c *cache) addProfile(id int64, p *verdict.Profile) {
	c.profiles.Remove(id)
	c.profiles.Add(id, p)
	c.words += weight(p)
	for c.words > cachedWords && c.profiles.Len() > 2 {
		c.profiles.RemoveOldest()
	}
}

func pairOf(a, b int64) [2]int64 { return [2]int64{min(a, b), max(a, b)} }

func (c *cache) verdict(a, b int64) (model.Verdict, bool) { return c.verdicts.Get(pairOf(a, b)) }

func (c *cache) addVerdict(a, b int64, v model.Verdict) { c.verdicts.Add(pairOf(a, b), v) }
