package crawler_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/testkit"
)

// article serves paragraphs under a heading, which may hold markup.
func article(title, heading string, paragraphs ...string) http.HandlerFunc {
	return text("<!doctype html><title>" + title + "</title><nav>Home</nav><main><h1>" + heading + "</h1><p>" + strings.Join(paragraphs, "<p>") + "</main>")
}

func (r *rig) texts() map[string]string {
	texts := map[string]string{}
	r.with(func(c *crawler.Crawler) error {
		for _, p := range collect(r, c.Pages(r.Context())) {
			texts[weburl.Path(p.URL)] = p.Text
		}
		return nil
	})
	return texts
}

func TestACopyIsFoundInALargeFamilyOfLookAlikes(t *testing.T) {
	t.Parallel()
	r, pages, body := newRig(t), routes{}, prose("at", 400)
	for i := range 80 {
		name := fmt.Sprintf("box%d::at", i)
		pages[fmt.Sprint("/", i)] = article(name, name, body...)
	}
	pages["/77?print"] = article("box77::at", "box77::at", append(body, "Printed today.")...)
	r.site(pages)
	r.crawl()
	r.expectLog("/77?print→/77")
}

func TestFilesThatMayDifferInAnUnreadPartBothStay(t *testing.T) {
	t.Parallel()
	r, task := newRig(t), prose("worksheet", 200)
	withEquation := func(id string) http.HandlerFunc {
		equation := `Solve: </w:t><w:object><OLEObject ProgID="Equation.DSMT4" ObjectID="` + id + `"/></w:object><w:t>`
		return text(testkit.DOCX(slices.Concat(task, []string{equation})))
	}
	scan := func(seed string) http.HandlerFunc {
		picture := strings.Join(prose(seed, 20_000), " ")
		return text(testkit.DOCX([]string{`Scanned post.</w:t><w:drawing pixels="` + picture + `"/><w:t>`}))
	}
	r.site(routes{
		"/scan1.docx": scan("one"), "/scan2.docx": scan("two"),
		"/a.docx": withEquation("1"), "/mirror/a.docx": withEquation("1"), "/b.docx": withEquation("2"),
		"/blank.docx": text(testkit.DOCX(slices.Concat(task, []string{"Solve:"}))),
	})
	r.crawl()
	r.expectLog("/mirror/a.docx→/a.docx")
}

func TestADroppedTitleFindsItsKeptPageWhileItIsACopy(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		const first, second = "Harbour board keeps the lighthouse", "Beacon saved after marathon meeting"
		site := r.site(routes{"/a": article(first, first, prose("a", 400)...), "/wire": article(second, second, prose("a", 400)...)})
		r.crawl()
		r.expectHits("marathon lighthouse", "/a")
		site.Set(routes{"/wire": nil})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		r.expectHits("marathon", "")
	})
}

func TestTheOriginalIsKept(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	english := "The barley is cut in late summer, when the ears hang down and the grain is hard. It is then left to dry in the field " +
		"for a week, and should be brought in before the weather turns, because wet sheaves will not keep through the winter."
	r.site(routes{
		"/d/3.9/a": text(story("a")), "/d/3.10/a": text(story("a")), "/d/2.7/a": text(story("a")),
		"/de/b": article("B", "B", english), "/en-US/b": article("B", "B", english),
		"/c": text(story("c")), "/c-itself": text(story("c") + `<link rel=canonical href="/c-itself">`),
		"/the-post": article("Mending the gate", "Mending the gate", prose("post", 300)...),
		"/tag":      article("Tagged", `Tagged</h1><h2><a href="/the-post">Mending the gate</a></h2><h1>`, prose("post", 300)...),
	})
	r.crawl()
	r.expectLog("/c→/c-itself /d/2.7/a→/d/3.10/a /d/3.9/a→/d/3.10/a /de/b→/en-US/b /tag→/the-post")
}

func TestWhatASiteRepeatsFollowsItsPages(t *testing.T) {
	t.Parallel()
	onBothEngines(t, func(r *rig) {
		pages, notice := routes{}, "Walrus "+prose("notice", 50)[0]
		for i := range 9 {
			pages[fmt.Sprint("/", i)] = article("Notes", fmt.Sprint("Note ", i), append(testkit.Prose(i, 200), notice)...)
		}
		site := r.site(pages)
		for _, options := range []crawler.CrawlOptions{{}, {Refresh: true}} {
			r.crawl(options)
			r.expectHits("walrus", "")
		}
		site.Set(routes{"/6": nil, "/7": nil, "/8": nil})
		r.crawl(crawler.CrawlOptions{Refresh: true})
		if got := r.texts()["/0"]; !strings.HasSuffix(got, notice) {
			r.Errorf("seven pages teach nothing, yet got %q", got)
		}
	})
}

func TestImportedTextIsComparedWithoutItsTemplateAndComesBackWhole(t *testing.T) {
	t.Parallel()
	r, legal := newRig(t), []string{"Walrus " + prose("legal", 50)[0]}
	var docs []document
	for i := range 8 {
		docs = append(docs, doc(fmt.Sprint("/", i), testkit.Prose(i, 50), legal))
	}
	r.load(crawler.ImportOptions{}, slices.Concat(docs, []document{doc("/bare-3", testkit.Prose(3, 50))})...)
	r.expectLog("/bare-3→/3")
	if got := r.texts()["/3"]; got != docs[3].Text || len(r.search("walrus")) != 8 {
		t.Errorf("got %q", got)
	}
}

func TestACalendarOfLookAlikesIsATrapAndAnIndexOfThemIsNot(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	frame := "<p>" + strings.Join(testkit.Prose("no events", 120), "<p>")
	var index strings.Builder
	for n := range 600 {
		fmt.Fprintf(&index, "<a href=/keys/%d>key</a> ", n)
	}
	site := testkit.NewSite(r, routes{
		"/": text("<a href=/days/1000>calendar</a>" + index.String()),
		"*": func(w http.ResponseWriter, req *http.Request) {
			kind, number, _ := strings.Cut(req.URL.Path[1:], "/")
			n, err := strconv.Atoi(number)
			if err != nil {
				http.NotFound(w, req)
				return
			}
			fmt.Fprintf(w, "<html><main><h1>Number %d</h1>%s</main>", n, frame)
			if kind == "days" {
				fmt.Fprintf(w, "<nav><a href=/days/%d>next</a></nav>", min(n+1, 2000))
			}
		},
	})
	r.cfg.Seeds = []string{site.URL + "/"}
	if s := r.crawl(); s.Kept < 1+600+50 || s.Kept > 1+600+700 || s.Skipped != 1 || s.Duplicate != 0 {
		t.Errorf("got %+v", s.Progress)
	}
}
