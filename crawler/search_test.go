package crawler_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

func TestWordsAreFoundAsTheyAreTyped(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		markdown := func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/markdown")
			fmt.Fprint(w, "# Money\n\nWe spent it.")
		}
		r.site(routes{
			"/staff":        text("<p>Ask José at the café how the painting is billed."),
			"/release":      text("<p>Release v2.14.3 of the Kubernetes service is written in C++."),
			"/runbook":      text("<p>Restart the billing service with -c."),
			"/de":           text(`<html lang="de"><p>Die Wohnungen der Stadt.`),
			"/ko":           text("<p>출장비는 매월 지급됩니다."),
			"/budget-Q1.md": markdown, "/copy/spending.md": markdown,
		})
		r.crawl()
		for query, want := range map[string]string{
			"jose cafe": "/staff", "2.14.3": "/release", "kube*": "/release", `"the kube*"`: "/release", "service -kube*": "/runbook",
			"C++": "/release", `"-c"`: "/runbook", "Wohnung": "/de", "출장비": "/ko", "budget q1": "/budget-Q1.md", "spending": "/budget-Q1.md",
			"painter": "", // whose German stem is the English one of "painting"

			"how do I restart the billing service?": "/runbook? /staff? /release?",
			"restart billing service -cafe walrus":  "/runbook? /release?",
			"wo sind die Wohnungen":                 "/de?",
			"출장비가 언제":                               "/ko?",
			"the walrus":                            "",

			"billing service site:127.0.0.1/staff": "/staff?",
		} {
			var got []string
			for _, hit := range r.search(query) {
				got = append(got, weburl.Path(hit.URL)+map[bool]string{true: "?"}[hit.Partial])
			}
			if strings.Join(got, " ") != want {
				r.Errorf("%s: got %q, want %q", query, got, want)
			}
		}
		if got := r.search("2.14 kube*")[0].Positions; !slices.Equal(got, []int{1, 2, 6}) {
			r.Errorf("got the positions %v", got)
		}
	})
}

func TestEqualHitsAreInTheOrderOfTheirURLs(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		for n := 12; n > 0; n-- {
			r.load(crawler.ImportOptions{}, doc(fmt.Sprintf("/%02d", n), []string{fmt.Sprint("walrus ", n)}))
		}
		r.expectHits("walrus", "/01 /02 /03 /04 /05 /06 /07 /08 /09 /10")
	})
}

func TestAnEarlierIndexIsSearchedAsItWasWritten(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.check(os.CopyFS(r.cfg.Store.Data, os.DirFS("testdata/schema2")))
	c, err := crawler.Open(t.Context(), r.cfg, crawler.Options{ReadOnly: true})
	r.check(err)
	defer c.Close()
	for query, isPartial := range map[string]bool{`"two rows" flails`: false, "flai*": false, "flails xyzzy": true} {
		if hits, err := c.Search(t.Context(), query, 1); err != nil || len(hits) != 1 || hits[0].Partial != isPartial || len(hits[0].Positions) == 0 {
			t.Errorf("%s: got %+v, %v", query, hits, err)
		}
	}
}
