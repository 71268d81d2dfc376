// Package web shows a store as web pages: live from a server, or as one file.
//
// Crawled text reaches the pages only through html/template, and the content security policy
// allows no script at all and nothing from elsewhere.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"math"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/thresh/thresh/internal/weburl"
)

var (
	//go:embed assets/*.html
	assets embed.FS
	//go:embed assets/style.css
	style string
)

func policy() string {
	sum := sha256.Sum256([]byte(style))
	return "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) +
		"'; img-src data:; form-action 'self'; base-uri 'none'"
}

// frame is what surrounds a page's content.
type frame[T any] struct {
	Title, Section string
	Content        T
}

// templates returns the templates of the server, and those of the file, which has no links to follow.
var templates = sync.OnceValues(func() (live, file *template.Template) {
	parse := func(live bool) *template.Template {
		return template.Must(template.New("").Funcs(template.FuncMap{
			"live": func() bool { return live }, "policy": policy, "isWeb": weburl.IsWeb, "count": count, "percent": percent,
			"style": func() template.CSS { return template.CSS(style) }, "origin": weburl.Origin, "path": readablePath,
			"cut": cut, "rows": rowsOf, "sections": func() [][2]string { return sections },
		}).ParseFS(assets, "assets/*.html"))
	}
	return parse(true), parse(false)
})

var sections = [][2]string{
	{"/", "Overview"}, {"/groups", "Groups"}, {"/calls", "Closest calls"}, {"/patterns", "Causes"},
	{"/problems", "Failed and skipped"}, {"/search", "Search"}, {"/compare", "Compare"}, {"/products", "Products"},
}

func render[T any](w io.Writer, t *template.Template, name string, f frame[T]) error {
	if err := t.ExecuteTemplate(w, "top", f); err != nil {
		return err
	}
	if err := t.ExecuteTemplate(w, name, f.Content); err != nil {
		return err
	}
	return t.ExecuteTemplate(w, "bottom", nil)
}

// count groups a number's digits by threes.
func count(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// percent rounds down, so that only equal texts show 100%.
func percent(x float64) string {
	return strings.TrimSuffix(fmt.Sprintf("%.1f", math.Floor(x*1000+1e-6)/10), ".0") + "%"
}

func cut(limit int, s string) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "…"
}

func readablePath(address string) string {
	path := weburl.Path(address)
	if plain, err := url.PathUnescape(path); err == nil && strconv.CanBackquote(plain) {
		path = plain
	}
	return cut(300, path)
}
