package web

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/query"
	chromium "github.com/thresh/thresh/internal/source/render"
	"github.com/thresh/thresh/internal/testkit"
	"github.com/thresh/thresh/internal/ui/demo"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const hostile = `<img src=x onerror="document.title='owned'">`

func lookAt(cfg config.Config) Look {
	return func(ctx context.Context, fn func(query.View) error) error {
		r, err := query.Open(ctx, cfg, settings.Read, slog.Default())
		if err != nil {
			return err
		}
		defer r.Close()
		return r.Look(ctx, fn)
	}
}

// fill stores the demo site, 120 more groups, and hostile records.
func fill(t *testing.T, cfg config.Config) (origin string) {
	site := httptest.NewServer(demo.Site())
	defer site.Close()
	cfg.Seeds = []string{site.URL}
	records := ""
	for i := range 240 {
		records += fmt.Sprintf("{\"url\": \"javascript:alert(%d)\", \"title\": %q, \"text\": \"note %d\"}\n", i, hostile, i/2)
	}
	for _, shop := range []string{"a", "b"} {
		records += fmt.Sprintf("{\"url\": \"%s.example/tv\", \"html\": %q}\n", shop, `<meta property="og:type" content="product"><h1>Acme QX4200</h1>`)
	}
	writer, err := crawler.Open(t.Context(), cfg, crawler.Options{Stdin: strings.NewReader(records)})
	check(t, err)
	_, err = writer.Crawl(t.Context(), crawler.CrawlOptions{})
	check(t, err)
	_, err = writer.Import(t.Context(), []string{"-"}, crawler.ImportOptions{})
	check(t, err)
	check(t, writer.Close())
	return site.URL
}

func pages(origin string) map[string]string {
	return map[string]string{
		"/": "128 of the pages with text", "/groups": "Threshing by hand", "/groups?page=3": "?page=2", "/look-alikes": "name different things",
		"/patterns": "?print=*", "/problems": "disallowed by robots.txt", "/search?q=flail": "<mark>flail</mark>", "/search?q=site:h": "a query needs",
		"/products": "shared code qx4200", "/reason?state=failed&reason=HTTP+404+Not+Found": "/guides/milling",
		"/why?url=" + url.QueryEscape(origin+"/archive/threshing"):                "<mark>teeth: </mark>",
		"/compare?a=" + origin + "/news/digest&b=" + origin + "/guides/winnowing": "not duplicates",
		"/why?url=javascript:alert(1)":                                            "&lt;img", "/compare?a=report_test.go&b=server.go": "is not known",

		"/calls": "just under the threshold", "/groups?page=9": "past the end", "/nowhere": `aria-label="Sections"`,
		"/groups?host=127.0.0.1&max=97":                            `<span class="quiet">2 of 124, largest`,
		"/compare?a=typo&b=other":                                  `value="typo"`,
		"/audit?problem=broken-link":                               "linked from 1 page",
		"/links?url=" + origin + "/guides/milling":                 "1 page links to",
		"/cause?cause=A+query+parameter&pattern=%3Fprint%3D*":      "ignore_params",
		"/search?q=" + url.QueryEscape(origin+"/guides/threshing"): "Stored text",
		"/urls?state=kept":                                         "1–50 of", "/urls?state=lost": "is no state", "/copies?of=" + origin + "/guides/threshing": "Copies of",
		"/search?q=flail+xyzzy": "No kept page has all the words",
	}
}

func TestPages(t *testing.T) {
	onBothEngines(t, func(t *testing.T, cfg config.Config) {
		origin := fill(t, cfg)
		view := serve(t, cfg)
		for path, want := range pages(origin) {
			expectOn(t, view+path, want, "not: <img", `not: href="javascript`)
		}
	})
}

func TestOnlyReadsFromLoopbackAreServed(t *testing.T) {
	server := NewServer(nil, "")
	for request, want := range map[[2]string]int{
		{"GET", "http://site.example/"}: 403, {"GET", "http://localhost.site.example/"}: 403, {"POST", "http://[::1]:1/"}: 405,
	} {
		w := httptest.NewRecorder()
		server.ServeHTTP(w, httptest.NewRequest(request[0], request[1], nil))
		if w.Code != want {
			t.Errorf("%v: got %d", request, w.Code)
		}
	}
}

func TestLongPairsStayWithinTheirBudget(t *testing.T) {
	pair := &query.Pair{}
	for i := range 1000 {
		block := query.Block{Runs: []query.Run{{Text: strings.Repeat("word ", 1000), Marked: true}}}
		pair.Sides[0].Blocks, pair.Sides[1].Blocks = append(pair.Sides[0].Blocks, block), append(pair.Sides[1].Blocks, block)
		pair.Anchors = append(pair.Anchors, [2]int{i, i})
	}
	if rows := inFile.rows(pair); len(fmt.Sprint(rows)) > inFile.budget+2_000 || rows[len(rows)-1].CutOff == 0 {
		t.Errorf("got %d rows of %d bytes", len(rows), len(fmt.Sprint(rows)))
	}
}

func browser(t *testing.T) context.Context {
	path, err := chromium.Find("")
	if err != nil {
		testkit.Skip(t, "Chromium is not installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func TestInABrowser(t *testing.T) { onBothEngines(t, testInABrowser) }

func testInABrowser(t *testing.T, cfg config.Config) {
	origin := fill(t, cfg)
	view := serve(t, cfg)
	for path := range pages(origin) {
		get(t, view+path)
	}
	ctx := browser(t)
	expect := func(expression, want string) {
		t.Helper()
		got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String(("+expression+"))"))
		check(t, err)
		if got != want {
			t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
	const background = "getComputedStyle(document.body).backgroundColor"

	// By keyboard alone: past the skip link and Overview to Groups, and then a search.
	check(t, chromedp.Do(ctx, chromedp.Navigate(view), chromedp.KeyEvent(kb.Tab+kb.Tab+kb.Tab)))
	expect("document.activeElement.textContent", "Groups")
	check(t, chromedp.Do(ctx, chromedp.KeyEvent(kb.Enter), chromedp.WaitVisible(chromedp.CSS(".copies"))))
	expect("document.querySelector('.card .badge').textContent", "3 copies")
	check(t, chromedp.Do(ctx, chromedp.Click(chromedp.CSS(`a[href*="archive"]`)), chromedp.WaitVisible(chromedp.CSS(".diff"))))
	expect("document.querySelector('.side1 mark').textContent", "teeth: ")
	expect("document.querySelector('.side0').offsetTop == document.querySelector('.side1').offsetTop", "true")
	check(t, chromedp.Do(ctx, chromedp.Navigate(view+"/search"), chromedp.SendKeys(chromedp.CSS("input"), "weevil"+kb.Enter), chromedp.WaitVisible(chromedp.CSS(".hit"))))
	expect("document.querySelector('.hit mark').textContent", "weevils")
	check(t, chromedp.Do(ctx, chromedp.Click(chromedp.CSS(".hit h3 a")), chromedp.WaitVisible(chromedp.CSS(".text"))))
	expect("document.querySelector('.text').textContent.includes('weevils')", "true")

	expect(background, "rgb(251, 250, 247)")
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark})
	check(t, err)
	check(t, chromedp.Do(ctx, chromedp.EmulateViewport(360, 700)))
	expect(background, "rgb(23, 24, 22)")

	check(t, chromedp.Do(ctx, chromedp.Navigate(view+"/groups")))
	expect("document.querySelector('[name=host]').offsetWidth > 300", "true")

	// A cause that is unticked leaves the block of config.
	const hasParams = "document.querySelector('.config').textContent.includes('ignore_params')"
	check(t, chromedp.Do(ctx, chromedp.Navigate(view+"/patterns")))
	expect(hasParams, "true")
	check(t, chromedp.Do(ctx, chromedp.Click(chromedp.CSS(`[aria-label$="?print=*"]`)), chromedp.Click(chromedp.CSS("button")),
		chromedp.WaitVisible(chromedp.CSS("#config:target"))))
	expect(hasParams, "false")

	var page bytes.Buffer
	check(t, lookAt(cfg)(t.Context(), func(v query.View) error { return Write(&page, v) }))
	file := filepath.Join(t.TempDir(), "report.html")
	check(t, os.WriteFile(file, page.Bytes(), 0o600))
	if !strings.Contains(page.String(), "20 of 124 groups") {
		t.Error("the file does not say what it leaves out")
	}
	addresses := []string{"file://" + file}
	for path := range pages(origin) {
		addresses = append(addresses, view+path)
	}
	for _, address := range addresses {
		check(t, chromedp.Do(ctx, chromedp.Navigate(address)))
		expect("document.documentElement.scrollWidth <= innerWidth", "true")
		expect("document.querySelectorAll('img, script, [href^=javascript]').length", "0")
		expect(background, "rgb(23, 24, 22)") // so the policy lets the style through
	}

	// In print, even from a dark screen, each diff is there with its marks and colours.
	check(t, chromedp.Do(ctx, chromedp.Navigate("file://"+file)))
	_, err = chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print", Features: dark})
	check(t, err)
	expect("document.querySelectorAll('details').forEach(d => d.open = false), [...document.querySelectorAll('.diff')].filter(d => d.checkVisibility()).length == document.querySelectorAll('details').length && document.querySelector('.diff').checkVisibility()", "true")
	expect("['mark', '.key'].map(s => getComputedStyle(document.querySelector(s)).printColorAdjust)", "exact,exact")
	expect(background, "rgb(251, 250, 247)")
}
