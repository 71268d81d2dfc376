package dedup

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/dedup/lsh"
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/testkit"
)

func newRules(t *testing.T) *Rules {
	checker, err := verdict.New(verdict.Options{})
	if err != nil {
		t.Fatal(err)
	}
	prefer, _ := weburl.Compile("/best/")
	keep, _ := weburl.Compile("/legal/")
	return &Rules{Checker: checker, Prefer: prefer, Keep: keep}
}

// inPlace is the keeper of pages in memory, which settling changes where they are.
type inPlace struct{}

func (inPlace) Pause() error                                    { return nil }
func (inPlace) HasCopies(*model.Page) bool                      { return false }
func (inPlace) VerdictChanged(*model.Page, model.Verdict) error { return nil }
func (inPlace) CopiesSettled(int64, []int64) error              { return nil }
func (inPlace) Postponed()                                      {}

// settled judges texts by path as they arrive in a seeded order, settles, and returns the duplicate log.
func settled(t *testing.T, texts map[string][]string, seed uint64) string {
	rules, source := newRules(t), Memory{}
	engine := NewEngine(rules)
	paths := slices.Sorted(maps.Keys(texts))
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	var pages []*model.Page
	for i, path := range paths {
		page, doc := &model.Page{ID: int64(i + 1), URL: "http://h" + path}, document.Plain(strings.Join(texts[path], "\n\n"))
		evidence, err := engine.JudgeNewest(source, page, rules.Fingerprint(page, doc))
		if err != nil {
			t.Fatal(err)
		}
		page.Verdict = evidence.Verdict
		engine.Add(page)
		source.Add(page, doc)
		pages = append(pages, page)
	}
	settling := engine.Settle(source, inPlace{})
	settling.chunk = 1 + int(seed*seed) // how a group is cut into runs must not matter either
	for _, page := range pages {
		if err := settling.Around(page); err != nil {
			t.Fatal(err)
		}
	}
	var log []string
	for _, page := range pages {
		if page.Duplicate {
			log = append(log, weburl.Path(page.URL)+"→"+weburl.Path(page.OtherURL))
		}
	}
	slices.Sort(log)
	return strings.Join(log, " ")
}

func TestSettling(t *testing.T) {
	story, pool := testkit.Prose("story", 300), testkit.Prose("pool", 1500)
	for want, texts := range map[string]map[string][]string{
		"":           {"/a": story, "/b": pool},
		"/a?p→/aaaa": {"/a?p": story, "/aaaa": story},
		"/a→/best/a": {"/a": story, "/best/a": testkit.Edited(story, 25), "/legal/a": story},
		"/2→/1":      {"/1": story, "/2": testkit.Edited(story, 12), "/3": testkit.Edited(testkit.Edited(story, 12), 10)}, // copies never chain
	} {
		for seed := range uint64(6) {
			if got := settled(t, texts, seed); got != want {
				t.Errorf("in order %d: got %q, want %q", seed, got, want)
			}
		}
	}
}

func TestWhyKept(t *testing.T) {
	for pair, want := range map[[2]string]string{
		{"http://h/best/a", "https://h/a"}:       "it comes first in dedup.prefer",
		{"https://h/long", "http://h/a"}:         "it is on https",
		{"http://h/long", "http://h/?a"}:         "its URL has no query",
		{"http://h/b", "http://h/aa"}:            "its URL is shorter",
		{"http://h/a", "http://h/b"}:             "its URL sorts first",
		{"http://h/3.10/a", "http://h/3.9/a"}:    "it is of a newer version",
		{"http://h/16/moved/a", "http://h/15/a"}: "it is of a newer version",
		{"http://h/16/a", "http://h/mirror/a"}:   "its URL is shorter",
	} {
		both, _ := newRules(t).standings(nil, &model.Page{URL: pair[0]}, &model.Page{URL: pair[1]})
		if order, got := rank(both[0], both[1]); order >= 0 || got.String() != want {
			t.Errorf("%v: got %q", pair, got)
		}
	}
}

func TestOnlyAWrongLocaleCountsAgainstAPage(t *testing.T) {
	text := document.Plain("Barley is sown in the spring, when the fields have dried, and it is cut before the wheat is ripe.")
	for locale, want := range map[string]reason.Reason{"": reason.NoQuery, "en": reason.NoQuery, "de": reason.InItsLanguage} {
		kept, other := &model.Page{ID: 1, URL: "http://h/a", Locale: "en"}, &model.Page{ID: 2, URL: "http://h/a?print=1", Locale: locale}
		source := Memory{}
		source.Add(kept, text)
		source.Add(other, text)
		both, _ := newRules(t).standings(source.Document, kept, other)
		if _, got := rank(both[0], both[1]); got != want {
			t.Errorf("%q: got %q", locale, got)
		}
	}
}

func TestCopiesAreFoundInALargeFamily(t *testing.T) {
	frame := testkit.Prose("bulletin", 400)
	texts := map[string][]string{}
	for n := range 300 {
		texts[fmt.Sprintf("/%03d", n)] = append(slices.Clone(frame), fmt.Sprintf("Depot %d sent %d tonnes.", n%20, n/20))
	}
	for _, n := range []string{"/000", "/001", "/150", "/299"} {
		texts[n+"-late"] = append(slices.Clone(texts[n]), "Updated today.")
	}
	for seed := range uint64(2) {
		if got := settled(t, texts, seed); got != "/000-late→/000 /001-late→/001 /150-late→/150 /299-late→/299" {
			t.Errorf("in order %d: got %q", seed, got)
		}
	}
}

// counting is a source that counts the texts which are read.
type counting struct {
	Memory
	read int
}

func (c *counting) Document(id int64) (*document.Document, error) {
	c.read++
	return c.Memory.Document(id)
}

func TestSettlingAgainComparesOnlyAroundANewPage(t *testing.T) {
	rules, source := newRules(t), &counting{Memory: Memory{}}
	var pages []*model.Page
	addAndSettle := func(count int) int {
		for range count {
			id := len(pages) + 1
			page := &model.Page{ID: int64(id), URL: fmt.Sprint("http://h/", id)}
			doc := document.Plain(strings.Join(slices.Concat(testkit.Prose("terms", 600), testkit.Prose(id, 120)), "\n\n"))
			rules.Fingerprint(page, doc)
			source.Add(page, doc)
			pages = append(pages, page)
		}
		engine := NewEngine(rules)
		for _, page := range pages {
			engine.Add(page)
		}
		source.read = 0
		if err := engine.Settle(source, inPlace{}).Around(pages[len(pages)-1]); err != nil {
			t.Fatal(err)
		}
		return source.read
	}
	if all, one := addAndSettle(100), addAndSettle(1); all < 90 || one == 0 || one > 15 {
		t.Errorf("100 pages read %d texts, and one more %d", all, one)
	}
}

func TestUnrelatedShortTextsShareFewBuckets(t *testing.T) {
	const texts, chance = 5000, 3 // a key has 24 bits
	rules := newRules(t)
	sizes := map[lsh.Bucket]int{}
	for i := range texts {
		page := &model.Page{}
		rules.Fingerprint(page, document.Plain(fmt.Sprintf("a%[1]d b%[1]d c%[1]d d%[1]d", i)))
		for band := range rules.banding().Bands() {
			sizes[rules.banding().Bucket(&page.Sketch, band)]++
		}
	}
	if largest := slices.Max(slices.Collect(maps.Values(sizes))); largest > chance {
		t.Errorf("%d strangers share a bucket", largest)
	}
}
