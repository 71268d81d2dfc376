package htmltree

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"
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
		if isAffordable([]byte(page)) {
			t.Errorf("%s: it goes to the standard's parser", name)
		}
		tree, err := Parse([]byte(page))
		if err != nil || !strings.Contains(outline(new(strings.Builder), tree.Root).String(), "the end") {
			t.Errorf("%s: the text is lost (%v)", name, err)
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

func TestWithoutScripts(t *testing.T) {
	for page, isCut := range map[string]bool{
		"<script src=a>#</script>":                true,
		"<STYLE>#</Style >":                       true,
		"<!--><script>#</script>":                 true,
		"<textarea><script>#</script></textarea>": false,
		"<!-- <script> -->#</script>":             false,
		"<p title='<script>'>#</script>":          false,
		"<svg><style/></svg>#<style></style>":     false,
		"<script><!--<script></script>#</script>": false,
	} {
		want := page
		if isCut {
			want = strings.Replace(page, "#", "", 1)
		}
		if got := withoutScripts([]byte(page)); string(got) != want {
			t.Errorf("%s: got %s", page, got)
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
		if !got.read([]byte("<"+rest)) || !bytes.Equal(got.source, tokens.Raw()) || len(got.attributes) < len(tokens.Token().Attr) {
			t.Errorf("got %q with %d attributes", got.source, len(got.attributes))
		}
	})
}
