package crawler_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

func section(name string) string {
	return "<h2>" + name + "</h2><p>" + strings.Join(testkit.Prose(name, 80), " ")
}

func TestARepeatIsGivenOnTheBestPage(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.set("extract.content", "body", "dedup.prefer", "['*/long-name']")
	shared := section("Warranty") + "<h2>Returns</h2><p>Nothing."
	site := r.site(routes{"/a": text("<body>" + section("A") + shared), "/b": text("<body>" + section("B") + shared), "/long-name": text("<body>" + section("C") + shared)})
	r.crawl()
	var got []string
	r.with(func(c *crawler.Crawler) error {
		for _, p := range collect(r, c.Passages(r.Context())) {
			got = append(got, strings.ReplaceAll(fmt.Sprint(p.URL, p.Headings, p.AlsoAt), site.URL, ""))
		}
		return nil
	})
	const want = "/[] [], /a[A] [], /a[Returns] [], /b[B] [], /b[Returns] [], /long-name[C] [], /long-name[Warranty] [/a /b], /long-name[Returns] []"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

// Pages come, go, copy each other and share sections. Readers of each night, and of every third, stay equal to the export.
func TestPassageChangesKeepAMirror(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		r.set("extract.content", "body")
		random := rand.New(rand.NewPCG(4, 5))
		pages := routes{}
		edit := func(n int) {
			path := fmt.Sprint("/", n)
			pages[path] = text("<body>" + section(fmt.Sprint("Own", random.IntN(12))) + section(fmt.Sprint("Shared", random.IntN(3))))
			if random.IntN(4) == 0 {
				pages[path] = reply(404, "")
			}
		}
		for n := range 8 {
			edit(n)
		}
		site := r.site(pages)
		mirrors := []map[string]crawler.Passage{{}, {}}
		var points [2]int64
		for night := range 12 {
			r.crawl(crawler.CrawlOptions{Refresh: night > 0, AcceptLosses: true, RetryFailed: true})
			r.with(func(c *crawler.Crawler) error {
				want := map[string]crawler.Passage{}
				for _, p := range collect(r, c.Passages(r.Context())) {
					want[p.ID] = p
				}
				for i, mirror := range mirrors {
					if night%(1+2*i) != 0 {
						continue
					}
					for _, change := range collect(r, c.PassageChanges(r.Context(), points[i])) {
						had, isKnown := mirror[change.ID]
						if change.Passage == nil && !isKnown || reflect.DeepEqual(&had, change.Passage) {
							r.Errorf("night %d: %+v changes nothing", night, change)
						}
						if delete(mirror, change.ID); change.Passage != nil {
							mirror[change.ID] = *change.Passage
						}
						points[i] = change.Seq
					}
					if !reflect.DeepEqual(mirror, want) {
						r.Fatalf("night %d: mirror %d has %d passages, and the export %d", night, i, len(mirror), len(want))
					}
				}
				return nil
			})
			edit(random.IntN(8))
			edit(random.IntN(8))
			site.Set(pages)
		}
	})
}
