package query_test

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/query"
)

const barley = "<p>Barley ripens early in the dry fields. Farmers cut it in July and carry the sheaves to the barn.</p>"

var site = map[string]string{
	"/barley":       barley,
	"/print/barley": barley,
	"/oats":         "<p>Oats like wet fields.</p>",
	"/mill/flour":   "<p>The mill grinds oats and rye.</p>",
}

// look crawls a site from the given paths, and calls fn with a view of the store.
func look(t *testing.T, handler http.HandlerFunc, paths []string, fn func(v query.View, origin string)) {
	t.Helper()
	server := httptest.NewServer(handler)
	defer server.Close()
	cfg := config.Default()
	cfg.Store.Data = t.TempDir()
	cfg.Politeness.Delay = 0
	for _, path := range paths {
		cfg.Seeds = append(cfg.Seeds, server.URL+path)
	}
	c, err := crawler.Open(t.Context(), cfg, crawler.Options{})
	must(t, err)
	_, err = c.Crawl(t.Context(), crawler.CrawlOptions{})
	must(t, errors.Join(err, c.Close()))
	reader, err := query.Open(t.Context(), cfg, settings.Read, slog.New(slog.DiscardHandler))
	must(t, err)
	defer reader.Close()
	must(t, reader.Look(t.Context(), func(v query.View) error {
		fn(v, server.URL)
		return nil
	}))
}

func lookAtSite(t *testing.T, fn func(v query.View, origin string)) {
	t.Helper()
	serve := func(w http.ResponseWriter, r *http.Request) {
		page, ok := site[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, page)
	}
	look(t, serve, []string{"/barley", "/print/barley", "/oats", "/mill/flour", "/gone", "/lost"}, fn)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestQuerySyntax(t *testing.T) {
	lookAtSite(t, func(v query.View, origin string) {
		for text, want := range map[string]string{
			`field`:                     "/barley /oats",
			`fields AND oats`:           "/oats",
			`barley OR rye`:             "/barley /mill/flour",
			`OR rye`:                    "/mill/flour",
			`fields -wet`:               "/barley",
			`"wet fields"`:              "/oats",
			`“fields wet”`:              "",
			`oats site:127.0.0.1/mill`:  "/mill/flour",
			`oats -site:127.0.0.1/mill`: "/oats",
			`oats site:27.0.0.1`:        "",
		} {
			found, err := v.Search(text, 0, 10)
			must(t, err)
			var paths []string
			for _, hit := range found.Hits {
				paths = append(paths, strings.TrimPrefix(hit.URL, origin))
			}
			slices.Sort(paths)
			expect(t, text, strings.Join(paths, " "), want)
		}
		for _, text := range []string{"", "?!", "-oats", "site:127.0.0.1", strings.Repeat("oats ", 101)} {
			_, err := v.Search(text, 0, 10)
			expect(t, "refusal of "+text, errors.Is(err, query.ErrQuery), true)
		}
	})
}

func TestPagingThroughEqualScoresGivesEachHitOnce(t *testing.T) {
	serve := func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, "<p>Walrus "+r.URL.Path) }
	look(t, serve, strings.Fields("/7 /6 /5 /4 /3 /2 /1"), func(v query.View, origin string) {
		for _, text := range []string{"walrus", "walrus pelican"} {
			var paths string
			for offset := 0; offset < 12; offset += 3 {
				found, err := v.Search(text, offset, 3)
				must(t, err)
				for _, hit := range found.Hits {
					paths += strings.TrimPrefix(hit.URL, origin)
				}
			}
			expect(t, text, paths, "/1/2/3/4/5/6/7")
		}
	})
}

func TestASnippetShowsWhatAQuestionIsAbout(t *testing.T) {
	serve := func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<p>It is in the yard. "+strings.Repeat("Oats grow. ", 30)+"A walrus sleeps.")
	}
	look(t, serve, []string{"/"}, func(v query.View, _ string) {
		found, err := v.Search("is it the walrus", 0, 1)
		must(t, err)
		expect(t, "snippet", found.Hits[0].Snippet, "… grow. Oats grow. Oats grow. A walrus sleeps.")
	})
}

func TestSnippets(t *testing.T) {
	lookAtSite(t, func(v query.View, _ string) {
		for text, want := range map[string]string{
			`wet`:           "[2] Oats like wet fields.",
			`"grinds oats"`: "[2 3] The mill grinds oats and rye.",
			`july`:          "[11] … dry fields. Farmers cut it in July and carry the sheaves to the barn.",
		} {
			found, err := v.Search(text, 0, 1)
			must(t, err)
			expect(t, text, fmt.Sprint(found.Hits[0].Positions, " ", found.Hits[0].Snippet), want)
		}
	})
}

func TestFilters(t *testing.T) {
	lookAtSite(t, func(v query.View, origin string) {
		for filter, want := range map[query.Filter]int{
			{}:                    1,
			{Method: "exact"}:     1,
			{Method: "minhash"}:   0,
			{Host: origin}:        1,
			{Host: "example.org"}: 0,
			{Least: 1}:            1,
			{Most: 0.9}:           0,
		} {
			expect(t, fmt.Sprint("duplicates of ", filter), len(slices.Collect(v.Duplicates(filter))), want)
			expect(t, fmt.Sprint("groups of ", filter), len(slices.Collect(v.AllGroups(filter))), want)
		}
	})
}

func TestFindAndExplain(t *testing.T) {
	lookAtSite(t, func(v query.View, origin string) {
		host := strings.TrimPrefix(origin, "http://")
		for address, want := range map[string]string{
			origin + "/barley":                     `kept, copy of "", copies [/print/barley]`,
			host + "/print/barley":                 `duplicate, copy of "/barley", copies []`,
			"HTTP://" + host + "/mill/../oats#top": `kept, copy of "", copies []`,
			origin + "/gone":                       `failed, copy of "", copies []`,
		} {
			u, err := v.Find(address)
			must(t, err)
			e, err := v.Explain(u)
			must(t, err)
			got := fmt.Sprintf("%s, copy of %q, copies %v", e.State, e.DuplicateOf, e.Copies)
			expect(t, address, strings.ReplaceAll(got, origin, ""), want)
		}
		_, err := v.Find(origin + "/rye")
		expect(t, "an unknown URL is an error", err != nil, true)
	})
}

func TestPairs(t *testing.T) {
	text := func(paragraphs string) *query.Text {
		doc := &document.Document{}
		for p := range strings.SplitSeq(paragraphs, "|") {
			doc.Blocks = append(doc.Blocks, document.Block{Text: p, Main: true})
		}
		return &query.Text{Document: doc}
	}
	lookAtSite(t, func(v query.View, _ string) {
		for texts, want := range map[[2]string]string{
			{"a b|c d", "a b|c d"}: `[[0 0] [1 1]] []`,
			{"a b c", "a x c"}:     `[[0 0]] [{"a " "b " "x " "c "}]`,
			{"a b", "x y|a b"}:     `[[0 1]] [{"" "" "x y " "a b "}]`,
			{"menu|a b", "a b"}:    `[[1 0]] []`,
		} {
			p := v.NewPair(text(texts[0]), text(texts[1]), []string{"menu"})
			expect(t, fmt.Sprint(texts), fmt.Sprintf("%v %q", p.Anchors, p.Changes), want)
		}
	})
}

func TestWithReason(t *testing.T) {
	lookAtSite(t, func(v query.View, _ string) {
		const notFound = "HTTP 404 Not Found"
		counts := func(state model.State, words string, offset int) [2]int {
			some, total := v.WithReason(state, words, offset, 10)
			return [2]int{len(some), total}
		}
		expect(t, "all", counts(model.Failed, notFound, 0), [2]int{2, 2})
		expect(t, "after the first", counts(model.Failed, notFound, 1), [2]int{1, 2})
		expect(t, "another state", counts(model.Skipped, notFound, 0), [2]int{})
		expect(t, "another reason", counts(model.Failed, "HTTP 410 Gone", 0), [2]int{})
	})
}

func TestStatusCounts(t *testing.T) {
	lookAtSite(t, func(v query.View, _ string) {
		s := v.Status()
		expect(t, "kept, duplicate, failed, rules", [4]int{s.Kept, s.Duplicate, s.Failed, len(s.Rules)}, [4]int{3, 1, 2, 0})
		expect(t, "settled", s.Settled, true)
	})
}

func TestStatusRules(t *testing.T) {
	const pages = 40
	serve := func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		fmt.Fprint(w, "<p>")
		for i := range pages {
			fmt.Fprintf(w, "%sword%d ", name, i)
		}
		if name != "" {
			fmt.Fprintf(w, `<a href="/%s?from=%s">again</a>`, name, name)
			return
		}
		for i := range pages {
			fmt.Fprintf(w, `<a href="/page%c%c">page</a> `, 'a'+i/26, 'a'+i%26)
		}
	}
	look(t, serve, []string{"/"}, func(v query.View, _ string) {
		s := v.Status()
		if len(s.Rules) != 1 {
			t.Fatalf("got the rules %v, want one", s.Rules)
		}
		expect(t, "rule", s.Rules[0].Rule, `learned rule: the parameter "from" does not change the page`)
		expect(t, "fetches saved", s.FetchesSaved, s.Skipped)
	})
}
