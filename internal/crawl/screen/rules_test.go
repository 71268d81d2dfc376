package screen

import (
	"slices"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/store"
)

func TestTheTwoRules(t *testing.T) {
	type answers = []*store.HeldAnswer
	some := func(n int, harm store.Harm, misses int) answers {
		return slices.Repeat(answers{{URL: "http://h/a/b", Harm: harm, Misses: misses}}, n)
	}
	seed := func(url string) answers { return answers{{URL: url, Harm: store.Refusal, IsSeed: true}} }
	for name, c := range map[string]struct {
		answers    answers // the first is asked about
		pages      int
		servedSeed string
		want       string
	}{
		"five of six":             {some(5, store.Removal, 1), 6, "", "applied"},
		"six of 39":               {some(6, store.Removal, 1), 39, "", "many-losses"},
		"six of 40":               {some(6, store.Removal, 1), 40, "", "applied"},
		"many with one text":      {some(6, store.Rewrite, 1), 20, "", "many-losses"},
		"few with one text":       {some(2, store.Rewrite, 2), 20, "", "stale"},
		"those a third time":      {some(2, store.Rewrite, 3), 20, "", "applied"},
		"many refused twice":      {some(9, store.Refusal, 2), 20, "", "stale"},
		"many refused thrice":     {some(9, store.Refusal, 3), 20, "", "many-losses"},
		"one refused thrice":      {some(1, store.Refusal, 3), 20, "", "applied"},
		"that amid many refusals": {append(some(1, store.Refusal, 3), some(9, store.Refusal, 1)...), 20, "", "many-losses"},
		"all refused":             {some(3, store.Refusal, 9), 3, "", "stale"},
		"a server's fault":        {some(1, store.Fault, 9), 20, "", "stale"},
		"below a lost seed":       {append(some(1, store.Removal, 1), seed("http://h/index.html")...), 20, "", "seed-lost"},
		"beside a lost seed":      {append(some(1, store.Removal, 1), seed("http://h/c/")...), 20, "", "applied"},
		"one seed of a list":      {append(some(1, store.Removal, 1), seed("http://h/a/c")...), 20, "http://h/a/d", "applied"},
	} {
		hosts := []*store.HostPages{{Pages: c.pages, Served: c.pages - len(c.answers)}}
		n := newNight(config.Default().Refresh, false, hosts, slices.Values(c.answers), slices.Values([]*string{&c.servedSeed}))
		got := "stale"
		if n.applies(c.answers[0]) {
			got = "applied"
		} else if why := n.heldBy(c.answers[0]); why != "" {
			got = string(why)
		}
		if got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
