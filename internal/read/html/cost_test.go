package html

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/thresh/thresh/internal/reason"
)

// numbered repeats a piece of markup, with a new number for each # in it.
func numbered(piece string, times int) string {
	var page strings.Builder
	for i := range times {
		page.WriteString(strings.ReplaceAll(piece, "#", fmt.Sprint(i)))
	}
	return page.String()
}

func TestCostlyRepairsAreSkippedAndTheTextIsKept(t *testing.T) {
	paragraphs := strings.Repeat("<p>x", 5000)
	for name, page := range map[string]string{
		"unclosed":              "<p>" + numbered("<b id=#>", 400) + paragraphs,
		"closed late":           "<p>" + numbered("<B id=#>", 400) + paragraphs + strings.Repeat("</b>", 400),
		"closed in a comment":   "<p>" + numbered("<b id=#><!-- > </b> -->", 400) + paragraphs,
		"closed in a value":     "<p>" + numbered("<b id=#><br x='></b>'>", 400) + paragraphs,
		"closed in a script":    "<p>" + numbered("<b id=#><script></b></script>", 400) + paragraphs,
		"closed in a table":     "<div>" + numbered("<b id=#><table></b></table>", 400) + "</div>" + paragraphs,
		"opened in SVG's style": "<p><svg><style>" + numbered("<b id=#>", 400) + "</style>" + paragraphs,
		"many attributes":       "<p><b" + numbered(" a#", 1000) + ">" + paragraphs,
		"a long class":          "<p><b class=" + strings.Repeat("a", 50_000) + ">" + paragraphs,
		"bodies":                numbered("<body a#>", 5000),
		"roots":                 numbered("<html a#>", 5000),
	} {
		page += "<p>the end"
		if isAffordable(slim([]byte(page))) {
			t.Errorf("%s: it goes to the standard's parser", name)
		} else if !strings.HasSuffix(strings.TrimSpace(read(t, page, Selectors{}).Text()), "the end") {
			t.Errorf("%s: the text is lost", name)
		}
	}
}

func TestSloppyPagesAreRepaired(t *testing.T) {
	for _, piece := range []string{
		"<p><font size=2>Paragraph #",
		"<tr><td><font face=Arial><b>Cell #</td></tr>",
		"<li><a href=/#>Link #",
		"<p><b><i id=#>Crossed</b></i>",
		"<a href=/#><div><svg><title>Icon</title><path d='M0'/></svg>Card<!-- --></div></a>",
	} {
		if !isAffordable([]byte(numbered(piece, 3000))) {
			t.Errorf("%s: over the budget", piece)
		}
	}
}

func TestOverlargePagesAreNamed(t *testing.T) {
	for want, page := range map[string]string{
		"attributes in a tag": "<p" + numbered(" a#", maxAttributes+1) + ">",
		"<base>":              "<base href=/" + strings.Repeat("d", 16_000) + "/>" + numbered("<a href=#>x</a>", 500),
	} {
		_, err := Read([]byte(page), "", Selectors{})
		if err == nil || reason.Of(err).Code() != reason.PageTooLarge || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

func TestSlim(t *testing.T) {
	for page, isCut := range map[string]bool{
		"<script src=a>#</script>":                    true,
		"<STYLE>#</Style >":                           true,
		"<svg><path d='#'/></svg>":                    true,
		"<!--><script>#</script>":                     true,
		"<script type=application/ld+json>#</script>": false,
		"<script type=math/tex>#</script>":            false,
		"<textarea><script>#</script></textarea>":     false,
		"<!-- <script> -->#</script>":                 false,
		"<p title='<script>'>#</script>":              false,
		"<svg><style/></svg>#<style></style>":         false,
		"<script><!--<script></script>#</script>":     false,
	} {
		long := strings.Repeat("x", 4*stubSize)
		want := long
		if isCut {
			want = long[:stubSize]
		}
		if got := slim([]byte(strings.Replace(page, "#", long, 1))); string(got) != strings.Replace(page, "#", want, 1) {
			t.Errorf("%s: got %d bytes", page, len(got))
		}
	}
}

func FuzzTagEndsWhereTheTokenizersDoes(f *testing.F) {
	f.Add(`a b = "c>" d='>'e=f/ =g/="h>">i`)
	f.Fuzz(func(t *testing.T, rest string) {
		tokens := html.NewTokenizer(strings.NewReader("<" + rest))
		kind := tokens.Next()
		if kind != html.StartTagToken && kind != html.SelfClosingTagToken && kind != html.EndTagToken {
			return
		}
		var got tag
		if !got.read([]byte("<"+rest)) || !bytes.Equal(got.source, tokens.Raw()) || got.attributes < len(tokens.Token().Attr) {
			t.Errorf("got %q with %d attributes", got.source, got.attributes)
		}
	})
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
			free         = 400 * freeRepairs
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
