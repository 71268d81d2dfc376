package crawler_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// virtualList shows 120 rows of 40 pixels, as draw puts those from first to last into the element rows.
// Two rows in ten are equal.
func virtualList(paneStyle, draw string) http.HandlerFunc {
	return shell(`
		app.innerHTML = '<h1>Ferries</h1><p id=count></p><div id=pane style="` + paneStyle + `"><div id=rows style="position:relative;height:4800px"></div></div>';
		const words = i => i % 10 > 7 ? 'No ferry leaves.' : 'Ferry ' + i + ' leaves from the pier by the old market hall at noon, says <a href="' + location.pathname + '/' + i + '">its page</a>.';
		const place = i => 'position:absolute;margin:0;height:40px;top:' + 40 * i + 'px';
		const row = (i, html) => '<p style="' + place(i) + '">' + html + '</p>';
		async function show() {
			const first = Math.min(119, Math.floor((pane.scrollTop || scrollY && scrollY - pane.offsetTop) / 40)), last = Math.min(120, first + Math.min(pane.clientHeight, innerHeight) / 40 + 1);
			const shown = Array.from({length: Math.ceil(last - Math.max(first, 0))}, (_, i) => Math.max(first, 0) + i).filter(i => i < 120);
			count.textContent = 'From row ' + first;
			` + draw + `
		}
		let timer;
		onscroll = pane.onscroll = () => { clearTimeout(timer); timer = setTimeout(show, 20) };
		show();`)
}

func TestRowsThatShowOnlyWhileAListIsScrolled(t *testing.T) {
	t.Parallel()
	r := newRenderingRig(t)
	const pane, redraw = "height:400px;width:900px;overflow:auto", `rows.innerHTML = shown.map(i => row(i, words(i))).join('')`
	lists := routes{
		"/window": virtualList("", redraw),
		"/pane":   virtualList(pane, redraw),
		"/loaded": virtualList(pane, `rows.innerHTML = shown.map(i => row(i, 'Loading')).join(''); await fetch('/data'); `+redraw),
		"/recycled": virtualList(pane, `for (const i of shown) {
			while (rows.children.length <= i % 12) rows.append(document.createElement('p'));
			Object.assign(rows.children[i % 12], {innerHTML: words(i), style: place(i)});
		}`),
	}
	var want []string
	for i := range 120 {
		line := fmt.Sprintf("Ferry %d leaves from the pier by the old market hall at noon, says its page.", i)
		if i%10 > 7 {
			line = "No ferry leaves."
		}
		want = append(want, line)
	}
	r.site(routes{
		"/": text(story("front", "/window", "/pane", "/loaded", "/recycled", "/ticker")), "/data": text("{}"),
		"/ticker": shell(writes("ticker") + `app.innerHTML += '<div id=news style="height:3000px"></div>'; let n = 0;
			(onscroll = () => news.innerHTML = [1, 2, 3].map(() => '<p>Flash number ' + n++ + '</p>').join(''))()`),
	}).Set(lists)
	r.set("scope.max_depth", "1", "extract.content", "body", "dedup.keep", "[/]", "render.timeout", "2m")
	r.crawl()
	texts := map[string]string{}
	r.with(func(c *crawler.Crawler) error {
		for _, p := range collect(r, c.Pages(r.Context())) {
			texts[weburl.Path(p.URL)] = p.Text
		}
		return nil
	})
	for path := range lists {
		if !strings.HasSuffix(texts[path], "\n"+strings.Join(want, "\n\n")) || strings.Count(texts[path], "leaves") != len(want) {
			t.Errorf("%s has %q", path, texts[path])
		}
		r.expectReason(path+"/61", "skipped", "too deep")
	}
	if strings.Count(texts["/ticker"], "Flash") != 3 {
		t.Errorf("a ticker was taken for a list: %q", texts["/ticker"])
	}
}
