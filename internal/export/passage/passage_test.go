package passage

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/testkit"
)

func read(t *testing.T, page string) *document.Document {
	t.Helper()
	doc, err := html.Read([]byte("<body>"+page), "text/html; charset=utf-8", html.WholeBody())
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestSectionsAndCuts(t *testing.T) {
	long := strings.Repeat("x", 55)
	for page, want := range map[string]string{
		`a<h1 id=t>T</h1><h2>U</h2>b<h3 id=v><a href=#v>V</a></h3>c<h2>W</h2>`: "#: a|T,U#t: ## U\n\nb|T,U,V#v: ### V\n\nc|T,W#t: ## W",
		`<table><tr><td>menu<td><h2>T</h2>a</table>`:                           "#: menu|T#: ## T\n\na",
		`<p>L. L.`:                                   "#: L.|#: L.",
		`<p><b>L<br>L</b>`:                           "#: **L**|#: **L**",
		"<pre class=lang-c>L\n  L</pre>":             "#: ```c\nL\n```|#: ```c\n  L\n```",
		`<ol><li>L<li>L</ol>`:                        "#: 1. L|#: 2. L",
		`<p>a<ul><li>L<li>b<ul><li>L<li>L</ul></ul>`: "#: a\n\n- L|#: - b\n  - L|#: - L",
		`<p>a <a href="/LL">b</a>`:                   "#: a b",
		`<table><tr><th>A<th>B<tr><td rowspan=2>1<td>L<tr><td>L</table>`: "#: | A | B |\n| --- | --- |\n| 1 | L ||#: | A | B |\n| --- | --- |\n|  | L |",
	} {
		var got []string
		for _, p := range Cut(read(t, strings.ReplaceAll(page, "L", long)), "http://h/", 100) {
			got = append(got, fmt.Sprintf("%s#%s: %s", strings.Join(p.Headings, ","), p.Anchor, strings.ReplaceAll(p.Text, long, "L")))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s\ngot  %q\nwant %q", page, strings.Join(got, "|"), want)
		}
	}
}

func TestAPassageKnowsItsPage(t *testing.T) {
	var b document.Builder
	for b.Page = 1; b.Page <= 2; b.Page++ {
		b.Add(document.Element{}, strings.Repeat("rye ", 20))
	}
	doc := b.Document()
	doc.Format = "pdf"
	if got := Cut(doc, "http://h/a.pdf", 100); len(got) != 2 || got[1].Page != 2 || got[1].Anchor != "page=2" {
		t.Errorf("got %+v", got)
	}
}

func TestAnEditMovesFewCuts(t *testing.T) {
	paragraphs := testkit.Prose("long", 10_000)
	texts := func(paragraphs []string) (texts []string) {
		for _, p := range Cut(read(t, "<p>"+strings.Join(paragraphs, "<p>")), "http://h/", 2000) {
			texts = append(texts, p.Text)
		}
		return texts
	}
	before, after := texts(paragraphs), texts(slices.Concat(testkit.Prose("new", 60), paragraphs))
	if changed := slices.DeleteFunc(after, func(text string) bool { return slices.Contains(before, text) }); len(changed) > 3 {
		t.Errorf("%d of %d passages have changed", len(changed), len(before))
	}
}

var numbered = regexp.MustCompile(`w\d+`)

// randomPage has the words w1, w2 and so on, among signs that look like markup.
func randomPage(random *rand.Rand, depth int, words *int) string {
	if depth == 0 || random.IntN(4) == 0 {
		text := ""
		for range 1 + random.IntN(40) {
			*words++
			text += fmt.Sprint("w", *words, []string{" ", ". ", " &lt;script&gt; ", "\n", " ``` ", " | "}[random.IntN(6)])
		}
		return text
	}
	shapes := []string{"<h2>%s</h2>%s", "<p>%s</p><h3>%s</h3>", "<pre>%s</pre>%s", "<ol><li>%s<li>%s</ol>", "<blockquote>%s</blockquote>%s",
		"<code>%s</code> <a href=/a>%s</a> ", "<table><tr><th>%s<th>B<tr><td colspan=2>%s</table>", "<div>%s</div><div>%s</div>"}
	return fmt.Sprintf(shapes[random.IntN(len(shapes))], randomPage(random, depth-1, words), randomPage(random, depth-1, words))
}

func TestNothingIsLost(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parser := goldmark.New(goldmark.WithExtensions(extension.Table))
	for range 500 {
		doc, limit := read(t, randomPage(random, 4, new(int))), 100+random.IntN(600)
		shown := map[string]bool{}
		for _, p := range Cut(doc, "http://h/", limit) {
			var page bytes.Buffer
			if err := parser.Convert([]byte(p.Text), &page); err != nil || !fits(p.Text, limit) || strings.Contains(page.String(), "raw HTML") {
				t.Fatalf("%q is over %d characters, or shows %s", p.Text, limit, &page)
			}
			for _, word := range numbered.FindAllString(page.String()+fmt.Sprint(p.Headings), -1) {
				shown[word] = true
			}
		}
		for _, word := range numbered.FindAllString(doc.Text(), -1) {
			if !shown[word] {
				t.Fatalf("at %d characters, %s is lost from %q", limit, word, doc.Text())
			}
		}
	}
}
