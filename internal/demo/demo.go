// Package demo is a small web site, the handbook of a made-up mill, with the kinds of copies and
// look-alikes that real sites have.
package demo

import (
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
)

type article struct {
	title string
	text  []string
}

func (a article) edited(pairs ...string) article {
	a.text = strings.Split(strings.NewReplacer(pairs...).Replace(strings.Join(a.text, "\n")), "\n")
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

// Site returns the site's handler.
func Site() http.Handler {
	pages := [][2]string{
		{"/guides/threshing", threshing.page()},
		{"/guides/threshing?print=1", threshing.printed()},
		{"/mirror/guides/threshing", threshing.page()},
		{"/archive/threshing", threshing.edited("a week", "ten days", "thumbnail", "teeth", "Lay", "Spread", "half an hour", "twenty minutes").page()},
		{"/guides/winnowing", winnowing.page()},
		{"/guides/winnowing?print=1", winnowing.printed()},
		{"/mirror/guides/winnowing", winnowing.with("Mirrored on 3 March at 10:41.").page()},
		{"/guides/storing", storing.page()},
		{"/guides/storing.txt", storing.title + "\n\n" + strings.Join(storing.text, "\n\n")},
		{"/news/keeping-grain", storing.edited("sealed", "closed", "each month", "every few weeks", "weevils", "beetles").with("Reprinted from our guides.").page()},
		{"/news/digest", article{"Harvest digest", []string{threshing.text[0], winnowing.text[0], digest}}.page()},
		{"/commands/open-sluice", sluice("open").page()},
		{"/commands/close-sluice", sluice("close").page()},
		{"/gallery", `<!doctype html><title>Gallery</title><img src="wheel.png" alt="">`},
	}
	front := article{"Welcome", []string{welcome}}.html() + "<ul>"
	for _, path := range []string{"/old-guide", "/guides/milling", "/staff/rota"} {
		pages = append(pages, [2]string{path, ""})
	}
	for _, p := range pages {
		front += fmt.Sprintf(`<li><a href="%[1]s">%[1]s</a>`, p[0])
	}
	pages = append(pages, [2]string{"/", framed("Welcome", front+"</ul>")}, [2]string{"/robots.txt", "User-agent: *\nDisallow: /staff/\n"})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch i := slices.IndexFunc(pages, func(p [2]string) bool { return p[0] == r.URL.RequestURI() }); {
		case r.URL.Path == "/old-guide":
			http.Redirect(w, r, "/guides/threshing", http.StatusMovedPermanently)
		case i < 0 || pages[i][1] == "":
			http.NotFound(w, r)
		default:
			fmt.Fprint(w, pages[i][1])
		}
	})
}
