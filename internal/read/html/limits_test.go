package html

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/reason"
)

// numbered repeats a piece of markup, with a new number for each # in it.
func numbered(piece string, times int) string {
	var page strings.Builder
	for i := range times {
		page.WriteString(strings.ReplaceAll(piece, "#", fmt.Sprint(i)))
	}
	return page.String()
}

func TestOverlargePagesAreNamed(t *testing.T) {
	for want, page := range map[string]string{
		"attributes in a tag": "<p" + numbered(" a#", 2001) + ">",
		"<base>":              "<base href=/" + strings.Repeat("d", 16_000) + "/>" + numbered("<a href=#>x</a>", 500),
	} {
		_, err := Read([]byte(page), "", Selectors{})
		if err == nil || reason.Of(err).Code() != reason.PageTooLarge || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

// FuzzCost repeats two pieces of markup, since it takes repeats to make a cost grow faster than a
// page. Allocated bytes stand for both memory and work.
func FuzzCost(f *testing.F) {
	f.Add("<p>", "<b id=#>", "<p>x")
	f.Add("", "<body a#>", "<body b#>")
	f.Add("<title>", "ab ab ab ab ab ab ", "</title><h1>ab ac</h1>")
	f.Add("<table>", "<a href=#><div>", "<i id=#><td></a>x")
	f.Add("<div>", "<template shadowrootmode=open><slot></slot></template>", "<br>")
	f.Fuzz(func(t *testing.T, opening, first, second string) {
		const (
			longestPiece = 100
			free         = 80 << 20
			perByte      = 1000
		)
		if len(first) > longestPiece || len(second) > longestPiece {
			return
		}
		page := []byte(opening + numbered(first, 400) + numbered(second, 4000))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(page, "text/html; charset=utf-8", Selectors{})
		runtime.ReadMemStats(&after)
		if err != nil && reason.Of(err).Code() != reason.PageTooLarge {
			t.Error(err)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > uint64(free+perByte*len(page)) {
			t.Errorf("%d MB for a page of %d kB", used>>20, len(page)>>10)
		}
	})
}

// BenchmarkCostlyPages should show speeds of one order of magnitude.
func BenchmarkCostlyPages(b *testing.B) {
	const n = 20_000
	for name, page := range map[string]string{
		"plain":    numbered("<p>x", n),
		"unclosed": "<p>" + numbered("<b id=#>", 400) + numbered("<p>x", n),
		"bodies":   numbered("<body a#>", n),
		"title":    "<title>" + numbered("ab ", n) + "</title>" + numbered("<h1>ab ac</h1>", n),
		"comments": "<h1>" + numbered("<!---->", n) + numbered("<button></button>", n),
		"shadows":  "<div>" + numbered("<template shadowrootmode=open><slot></slot></template>", n),
		"gutters":  "<pre>" + numbered("<span class=ln>#\n", 400) + numbered("<i> </i>", n) + "x",
		"brackets": numbered("<a#", n),
		"deep":     numbered("<div>", 500) + numbered("</p>", n),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(page)))
			for b.Loop() {
				if _, err := Read([]byte(page), "", Selectors{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
