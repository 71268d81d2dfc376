// Package web shows a store as web pages: live from a server, or as one file.
//
// Crawled text reaches the pages only through html/template, and the content security policy
// allows no script at all and nothing from elsewhere.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/thresh/thresh/internal/protocol/weburl"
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
	IsOld          bool
	Content        T
}

// tile is a count that leads to what it counts: a screen of the server, or a section of the file if that has one.
type tile struct {
	N    int
	Link string
}

var liveTemplates = sync.OnceValue(func() *template.Template { return parseTemplates(nil) })

// parseTemplates returns the templates of the server or, given the anchor of each URL's diff, of the file.
func parseTemplates(anchors map[string]string) *template.Template {
	diffs := inFile
	if anchors == nil {
		diffs = onScreen
	}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"live":    func() bool { return anchors == nil },
		"anchor":  func(url string) string { return anchors[url] },
		"meaning": func(score string) string { return meanings[score] },
		"tile": func(n int, screen, section string) tile {
			if anchors == nil {
				return tile{N: n, Link: screen}
			}
			return tile{N: n, Link: section}
		},
		"sections": func() [][2]string { return sections },
		"style":    func() template.CSS { return template.CSS(style) },

		"policy": policy, "isWeb": weburl.IsWeb, "origin": weburl.Origin, "path": weburl.Path, "readable": readable,
		"count": count, "plural": plural, "percent": percent, "cut": cut, "rows": diffs.rows,
	}).ParseFS(assets, "assets/*.html"))
}

var meanings = map[string]string{
	"similarity":    "The share of the words in both pages that they have in common.",
	"jaccard":       "The estimated share of all their short runs of words that both have.",
	"fuzzy_hamming": "How far apart their most frequent words are; 0% is the same.",
}

var sections = [][2]string{
	{"/", "Overview"}, {"/groups", "Groups"}, {"/look-alikes", "Look-alikes"}, {"/calls", "Closest calls"}, {"/patterns", "Causes"},
	{"/audit", "Audit"}, {"/problems", "Failed and skipped"}, {"/search", "Search"}, {"/compare", "Compare"}, {"/products", "Products"},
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
func count(n int) string { return humanize.Comma(int64(n)) }

func plural(n int, one, many string) string { return count(n) + " " + english.PluralWord(n, one, many) }

// percent rounds down, so that only equal texts show 100%. It must be given a share that is not yet rounded.
func percent(x float64) string {
	if 0 < x && x < 0.001 {
		return "under 0.1%"
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", math.Floor(x*1000+1e-6)/10), ".0") + "%"
}

func cut(limit int, s string) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "…"
}

// readable spells a URL for people. The middle of a long one gives way to its fingerprint, so that no two look equal.
func readable(limit int, url string) string {
	url = weburl.Readable(url)
	if len(url) <= limit {
		return url
	}
	from, to := limit/2, len(url)-limit/2
	return strings.ToValidUTF8(url[:from]+"…["+fingerprint(url)+"]…"+url[to:], "")
}

func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:5])
}
