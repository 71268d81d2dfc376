// Package demo has the samples that the guides use: the web site of a made-up mill, and a corpus about it.
// Both have the kinds of copies and look-alikes that real ones have.
package demo

import (
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
)

type article struct {
	title string
	text  []string
}

// edited replaces words, which are given as pairs of old and new.
func (a article) edited(pairs ...string) article {
	text := strings.NewReplacer(pairs...).Replace(strings.Join(a.text, "\n"))
	a.text = strings.Split(text, "\n")
	return a
}

func (a article) with(paragraph string) article {
	a.text = append(slices.Clone(a.text), paragraph)
	return a
}

func (a article) html() string {
	body := "<h1>" + html.EscapeString(a.title) + "</h1>"
	for _, paragraph := range a.text {
		body += "<p>" + html.EscapeString(paragraph) + "</p>"
	}
	return body
}

func framed(title, body string) string {
	return `<!doctype html><html lang="en"><title>` + html.EscapeString(title) + ` | The Mill Handbook</title>
<nav><a href="/">Handbook</a> <a href="/guides/threshing">Guides</a> <a href="/commands/open-sluice">Commands</a></nav>
<main>` + body + `</main><footer>The Mill Handbook is a made-up site. We use cookies to remember your grain.</footer>`
}

func (a article) page() string { return framed(a.title, a.html()) }

func (a article) printed() string {
	return `<!doctype html><title>Print: ` + html.EscapeString(a.title) + `</title><a href="/">Back</a>` + a.html()
}

// route is an address that the front page links to. Without a body, there is no page there.
type route struct{ path, body string }

func routes() []route {
	archived := threshing.edited("thumbnail", "teeth", "Lay", "Spread", "stout", "heavy", "good", "steady")
	reprint := storing.edited("sealed", "closed", "each month", "every few weeks", "weevils", "beetles")
	excerpts := article{title: "Harvest digest", text: []string{threshing.text[0], winnowing.text[0], digest}}
	return []route{
		{path: "/guides/threshing", body: threshing.page()},
		{path: "/guides/threshing?print=1", body: threshing.printed()},
		{path: "/mirror/guides/threshing", body: threshing.page()},
		{path: "/archive/threshing", body: archived.page()},
		{path: "/guides/winnowing", body: winnowing.page()},
		{path: "/guides/winnowing?print=1", body: winnowing.printed()},
		{path: "/mirror/guides/winnowing", body: winnowing.with("Mirrored on 3 March at 10:41.").page()},
		{path: "/guides/storing", body: storing.page()},
		{path: "/guides/storing.txt", body: storing.title + "\n\n" + strings.Join(storing.text, "\n\n")},
		{path: "/news/keeping-grain", body: reprint.with("Reprinted from our guides.").page()},
		{path: "/news/digest", body: excerpts.page()},
		{path: "/commands/open-sluice", body: sluice("open").page()},
		{path: "/commands/close-sluice", body: sluice("close").page()},
		{path: "/gallery", body: `<!doctype html><title>Gallery</title><img src="wheel.png" alt="">`},
		{path: "/old-guide"},      // redirects
		{path: "/guides/milling"}, // is a broken link
		{path: "/staff/rota"},     // is closed by robots.txt
	}
}

// edits are what the miller changes, as [editNote] tells.
func edits(routes []route) []route {
	routes = slices.DeleteFunc(routes, func(r route) bool { return r.path == "/news/digest" })
	for i, r := range routes {
		switch r.path {
		case "/guides/milling":
			routes[i].body = milling.page()
		case "/commands/open-sluice":
			routes[i].body = sluice("open").with(otters).page()
		}
	}
	return routes
}

const editNote = "Added /guides/milling, changed /commands/open-sluice, and removed /news/digest.\n"

// bodiesOf adds the front page and robots.txt to some routes.
func bodiesOf(routes []route) map[string]string {
	bodies := map[string]string{"/robots.txt": "User-agent: *\nDisallow: /staff/\n"}
	front := article{title: "Welcome", text: []string{welcome}}.html() + "<ul>"
	for _, r := range routes {
		bodies[r.path] = r.body
		front += fmt.Sprintf(`<li><a href="%[1]s">%[1]s</a>`, r.path)
	}
	bodies["/"] = framed("Welcome", front+`<li><a href="/guides/storing#mice">Mice</a></ul>`) // No element has that id.
	return bodies
}

// Site returns the site's handler. A POST to /edit changes three of its pages, so that a refresh has something to find.
func Site() http.Handler {
	before, after := bodiesOf(routes()), bodiesOf(edits(routes()))
	var isEdited atomic.Bool
	site := http.NewServeMux()
	site.Handle("GET /old-guide", http.RedirectHandler("/guides/threshing", http.StatusMovedPermanently))
	site.HandleFunc("POST /edit", func(w http.ResponseWriter, _ *http.Request) {
		isEdited.Store(true)
		fmt.Fprint(w, editNote)
	})
	site.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		body := before[r.URL.RequestURI()]
		if isEdited.Load() {
			body = after[r.URL.RequestURI()]
		}
		if body == "" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, body)
	})
	return site
}
