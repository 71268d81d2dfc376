package crawler_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/thresh/thresh/crawler"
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
			r.expectHits(query, want)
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
