package crawler_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

type document struct {
	URL  string `json:"url"`
	Text string `json:"text"`
	Date string `json:"date,omitempty"`
}

func doc(path string, paragraphs ...[]string) document {
	return document{URL: "http://site.example" + path, Text: strings.Join(slices.Concat(paragraphs...), "\n\n")}
}

func (r *rig) load(o crawler.ImportOptions, docs ...document) (p crawler.Progress) {
	content, _ := json.Marshal(docs)
	path := filepath.Join(r.TempDir(), "docs.jsonl")
	r.check(os.WriteFile(path, content, 0o600))
	r.with(func(c *crawler.Crawler) (err error) {
		p, err = c.Import(r.Context(), []string{path}, o)
		return err
	})
	return p
}

// tangle returns pages whose verdicts by arrival depend on the order: a drifting text, a template
// on more pages than a bucket shows, and a flood of copies.
func tangle() (docs []document) {
	pool, legal, flood := prose("pool", 3000), prose("legal", 600), prose("flood", 200)
	for i := range 40 {
		docs = append(docs, doc(fmt.Sprint("/drift/", i*7%40), pool[i:i+15]),
			doc(fmt.Sprint("/news/", i), legal, testkit.Prose(i/2*2, 100), []string{strings.Repeat("hear ", i)}),
			doc(fmt.Sprint("/flood/", i), flood, []string{strings.Repeat("hear ", i%30)}))
	}
	return docs
}

func shuffled(seed uint64, docs []document) []document {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(docs), func(i, j int) { docs[i], docs[j] = docs[j], docs[i] })
	return docs
}

func TestSettlingIgnoresArrivalOrder(t *testing.T) {
	t.Parallel()
	first := newRig(t)
	first.load(crawler.ImportOptions{}, tangle()...)
	want := first.log()
	if news, flood := strings.Count(want, "→/news"), strings.Count(want, "→/flood/0 "); news != 20 || flood != 39 {
		t.Errorf("%d copies on the template, want 20; %d in the flood, want 39", news, flood)
	}
	for seed := range uint64(3) {
		r := newRig(t)
		r.load(crawler.ImportOptions{}, shuffled(seed, tangle())...)
		r.expectLog(want)
	}
}

func TestSettlingInStepsEqualsSettlingAtOnce(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		for step := range slices.Chunk(shuffled(9, tangle()), 25) {
			r.load(crawler.ImportOptions{}, step...)
		}
		r.load(crawler.ImportOptions{}, doc("/flood/0", prose("new", 100)), doc("/drift/0", prose("newer", 100)))
		if changed, err := crawler.Settle(r.Context(), r.cfg); changed != 0 || err != nil {
			r.Errorf("settling everything changed %d verdicts, %v", changed, err)
		}
	})
}

func TestImports(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		older, newer := doc("/a", []string{"walrus"}), doc("/a", []string{"pelican"})
		older.Date, newer.Date = "2020-01-01", "2021-01-01"
		for range 2 {
			if p := r.load(crawler.ImportOptions{}, newer, older, doc("/b", []string{"pelican"}), doc("/c")); p.Kept != 1 || p.Duplicate != 1 || p.Empty != 1 {
				r.Errorf("got %+v", p)
			}
			r.expectHits("pelican", "/a")
		}
		r.load(crawler.ImportOptions{NoDedup: true}, doc("/pinned", []string{"pelican"}))
		_, err := crawler.Settle(r.Context(), r.cfg)
		r.check(err)
		r.expect("kept", "/a /pinned")
	})
}

func TestOneTextInEveryFormat(t *testing.T) {
	t.Parallel()
	r, words := newRig(t), prose("story", 300)
	site := r.site(routes{
		"/html": text(testkit.Page(words)), "/text": text(strings.Join(words, "\r\n")), "/a.md": text("*" + strings.Join(words, "*\n\n*") + "*"),
		"/a.csv": text(strings.Join(words, ";"), "Content-Type", "text/csv"), "/pdf": text(testkit.PDF(words, "")),
		"/docx": text(testkit.DOCX(words)), "/xlsx": text(testkit.XLSX(words)), "/broken": text("%PDF-1.4"), "/scan": text(testkit.PDF(nil, "")),
	})
	archive := filepath.Join(t.TempDir(), "crawl.warc.gz")
	r.crawl(crawler.CrawlOptions{WARC: archive})
	const want = "/a.csv→/html /a.md→/html /docx→/html /pdf→/html /text→/html /xlsx→/html"
	r.expectLog(want)
	r.expectReason("/broken", "failed", "broken")
	r.expect("empty", "/scan")
	site.Close()
	r = newRig(t)
	r.with(func(c *crawler.Crawler) error {
		_, err := c.Import(t.Context(), []string{archive}, crawler.ImportOptions{})
		return err
	})
	r.expectLog(want)
}
