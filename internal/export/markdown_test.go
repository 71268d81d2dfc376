package export

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/export/markdown"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read"
)

func markdownOf(t *testing.T, format document.Format, body string) string {
	cfg := config.Default()
	cfg.Extract.Content = "main"
	reader, err := read.New(&cfg)
	if err != nil {
		t.Fatal(err)
	}
	res := &model.Response{URL: "http://h/d/p", Header: http.Header{}, Body: []byte(body), Format: format}
	doc, err := reader.Read(t.Context(), res)
	if err != nil {
		t.Fatal(err)
	}
	stored, err := document.Decode(doc.Encode())
	if err != nil {
		t.Fatal(err)
	}
	return markdown.Of(stored, res.URL)
}

func TestMarkdownOfHTML(t *testing.T) {
	for page, want := range map[string]string{
		`<h2>A <i>b</i></h2><p>See <a href="x#y">it </a><b>now</b>, <code>a_*</code>`:                           "## A *b*\n\nSee [it](http://h/d/x#y) **now**, `a_*`",
		`<ol start=3><li>a<ul><li>b</ul><li><p>c<pre>d</pre></ol>`:                                              "3. a\n   - b\n4. c\n\n   ```\n   d\n   ```",
		"<div class=highlight-go><pre>a\n\t```</pre></div>":                                                     "````go\na\n\t```\n````",
		`<table><tr><th><th>B<tr><td rowspan=2><p>a|<td>1<tr><td>2</table>`:                                     "|  | B |\n| --- | --- |\n| a\\| | 1 |\n|  | 2 |",
		`<ol reversed><li>a<li>b</ol><ol type=i start=4><li>c</ol>`:                                             "2. a\n\n1) b\n\n- iv. c",
		`<ul><li><input type=checkbox checked> a<li><p><input type=checkbox>b</ul>`:                             "- [x] a\n- [ ] b",
		`<p><s>12€</s>9€, <b>or</b><del><code>f()</code></del>.`:                                                "~~12€~~ 9€, **or** ~~`f()`~~.",
		`<p><a href="?a&amp;copy;&amp;b=1">c</a>`:                                                               "[c](http://h/d/p?a&amp;copy;&b=1)",
		`<p>a<img alt=P src=0.gif data-srcset="s,1.png 1x,l.png 2x"><noscript><img alt=P src=l.png></noscript>`: "a![P](http://h/d/l.png)",
		`<table><tr><td><h1>Layout</h1><td>text</table>`:                                                        "# Layout\n\ntext",
		`<figure><img src=i.png alt="A [b]"><figcaption>Fig. 1</figcaption></figure>`:                           "![A \\[b\\]](http://h/d/i.png)\n\nFig. 1",
		`<blockquote><p>a<br>- b<p>1. &lt;c> <a href="javascript:x()">d</a></blockquote>`:                       "> a  \n> \\- b\n>\n> 1\\. \\<c> d",
	} {
		page = `<header><img src=logo alt=Logo></header><nav><a href=/>Home</a></nav><main>` + page + `</main><footer>Press</footer>`
		if got := markdownOf(t, document.HTML, page); got != want {
			t.Errorf("%s\ngot  %q\nwant %q", page, got, want)
		}
	}
}

func TestMarkdownOfOtherFormats(t *testing.T) {
	var word bytes.Buffer
	files := zip.NewWriter(&word)
	for name, content := range map[string]string{
		"word/_rels/document.xml.rels": `<R><Relationship Id="r1" Type="a/hyperlink" Target="https://x.test/"/></R>`,
		"word/numbering.xml": `<n><abstractNum abstractNumId="5"><lvl ilvl="0"><numFmt val="decimal"/><lvlText val="%1."/><start val="1"/></lvl>
			<lvl ilvl="1"><numFmt val="bullet"/><lvlText val="o"/></lvl></abstractNum>
			<num numId="1"><abstractNumId val="5"/></num></n>`,
		"word/document.xml": `<body><p><pPr><pStyle val="Heading2"/><numPr/></pPr><r><t>Rye</t></r></p>
			<p><r><rPr><b/></rPr><t> Bake </t></r><hyperlink id="r1"><r><t>it</t></r></hyperlink></p>
			<p><pPr><numPr><ilvl val="0"/><numId val="1"/></numPr></pPr><r><t>a</t></r></p>
			<p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr><r><t>b</t></r></p>
			<tbl><tr><tc><p/></tc><tc><p><r><rPr><i/></rPr><t>g </t></r></p></tc></tr><tr><tc><p><r><t>1</t></r></p></tc></tr></tbl></body>`,
	} {
		file, _ := files.Create(name)
		_, _ = io.WriteString(file, content)
	}
	files.Close()
	for _, c := range []struct {
		format     document.Format
		body, want string
	}{
		{"office", word.String(), "## Rye\n\n**Bake** [it](https://x.test/)\n\n1. a\n   - b\n\n|  | *g* |\n| --- | --- |\n| 1 |"},
		{"csv", "a,b\n,2\n", "| a | b |\n| --- | --- |\n|  | 2 |"},
		{"markdown", "Title\n===\n+ [a](b.md) <script>x</script>", "# Title\n\n- [a](http://h/d/b.md)"},
		{document.Text, "# no *heading*", `\# no \*heading\*`},
	} {
		if got := markdownOf(t, c.format, c.body); got != c.want {
			t.Errorf("%s: got %q, want %q", c.format, got, c.want)
		}
	}
}
