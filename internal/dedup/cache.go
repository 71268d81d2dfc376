package dedup

import (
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
	profiles *recent[*verdict.Profile]
	verdicts *simplelru.LRU[[2]int64, model.Verdict]
}

func newCache() *cache {
	verdicts, _ := simplelru.NewLRU[[2]int64, model.Verdict](cachedVerdicts, nil) // Only a size below 1 is an error.
	return &cache{profiles: newRecent(cachedWords, weightOfProfile), verdicts: verdicts}
}

func weightOfProfile(p *verdict.Profile) int { return len(p.Terms()) + profileOverhead }

func (c *cache) addProfile(id int64, p *verdict.Profile) { c.profiles.add(id, p) }

func pairOf(a, b int64) [2]int64 { return [2]int64{min(a, b), max(a, b)} }

func (c *cache) verdict(a, b int64) (model.Verdict, bool) { return c.verdicts.Get(pairOf(a, b)) }

func (c *cache) addVerdict(a, b int64, v model.Verdict) { c.verdicts.Add(pairOf(a, b), v) }
