package html

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/html/htmltree"
	"github.com/thresh/thresh/internal/testkit"
)

func read(t testing.TB, page string, s Selectors) *document.Document {
	t.Helper()
	doc, err := Read([]byte(page), "text/html", s)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// paragraphs returns prose that starts with a word to look for.
func paragraphs(word string, words int) string {
	return "<p>" + word + " " + strings.Join(testkit.Prose(word, words), "</p><p>") + "</p>"
}

func TestTextIsReadable(t *testing.T) {
	doc := read(t, "<h1>A <i>b</i>c</h1><p>one\n two&nbsp;three<br>four</p><ul><li>x<li>y</ul><table><tr><td>1 <td>2<tr><td>3<td>4</table><pre>if a:\n  b</pre>", Selectors{})
	want := "A bc\n\none two three\nfour\n\nx\ny\n\n1\t2\n3\t4\n\nif a:\n  b"
	if doc.Text() != want || doc.Headline != "A bc" {
		t.Errorf("got %q under %q", doc.Text(), doc.Headline)
	}
}

func TestSelectors(t *testing.T) {
	const page = `<p>one</p><footer>two <span class="ad">three</span></footer>`
	for _, c := range [][3]string{{"footer", "", "two three"}, {"footer", ".ad", "two"}, {"#none", "", "one"}, {"", "p, footer", ""}} {
		s, _ := NewSelectors(c[0], c[1])
		if got := read(t, page, s).Text(); got != c[2] {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestLinksAndDirectives(t *testing.T) {
	doc := read(t, `<html lang=de><base href="/b/"><link rel="Canonical" href="/c"><meta name="ROBOTS" content="NoIndex">
		<meta http-equiv="refresh" content="0; URL='/r'"><a href="a"></a><a href="#x"></a><map><area href="m"></map><iframe src="i"></iframe>`, Selectors{})
	want := &document.Document{Lang: "de", Base: "/b/", Canonical: "/c", Refresh: "/r", NoIndex: true, Links: []document.Link{{URL: "/r"}, {URL: "a"}, {URL: "m"}, {URL: "i"}}}
	want.Anchors = document.Anchors{Kind: document.AnchorsListed, Links: []document.Link{{URL: "#x"}}}
	if doc.Tags = nil; !reflect.DeepEqual(doc, want) {
		t.Errorf("got %+v", doc)
	}
	if links := read(t, `<frameset><frame src="f">`, Selectors{}).Links; !slices.Equal(links, []document.Link{{URL: "f"}}) {
		t.Errorf("a frame gave %v", links)
	}
	if links := read(t, "<meta charset=cp1251><a href='?q=\xe4'>", Selectors{}).Links; links[0].URL != "?q=%E4" {
		t.Errorf("a query in the page's encoding gave %v", links)
	}
}

func TestLevels(t *testing.T) {
	for page, want := range map[string][]uint8{
		"<h1>a</h1><p>b</p><h6>c</h6>":           {1, 0, 6},
		"<ul><li>a<ol><li>b</ol>c<li><p>d</ul>e": {1, 2, 1, 1, 0},
		"<ul><li><h3>a</h3>b<pre>c</pre></ul>":   {3, 1, 0},
		"<dl><dt>a<dd>b<menu><li>c</menu></dl>":  {1, 0, 2},
		"<li>outside any list":                   {0},
		strings.Repeat("<ul>", 300) + "<li>deep": {255},
	} {
		var got []uint8
		for _, b := range read(t, page, Selectors{}).Blocks {
			got = append(got, b.Level)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%.60s: got %v, want %v", page, got, want)
		}
	}
}

func TestLinkText(t *testing.T) {
	for page, want := range map[string]string{
		"<a href=x title=no> one\n t<b>w</b>o&nbsp;\u3000three </a>":  "one two three",
		"<a href=x>a<div>b</div>c<br>d</a>":                           "a b c d",
		"<a href=x><script>no</script><i class=sr-only>no</i>yes</a>": "yes",
		"<a href=x><button>Buy</button></a>":                          "Buy",
		"<a href=x><img alt=no>yes</a>":                               "yes",
		"<a href=x title=no> <img><b><img alt=' A  logo'></b></a>":    "A logo",
		"<a href=x title=Home aria-label=no><img alt=' '></a>":        "Home",
		"<a href=x aria-label=Close></a>":                             "Close",
		"<map><area href=x alt=North></map>":                          "North",
		"<a href=x>a<object><a href=y>no</a></object></a>":            "a",
		"<a href=x></a>after":                                         "",
		"<a href=x>" + strings.Repeat("語", 100):                       strings.Repeat("語", 67),
		"<a href=x>" + strings.Repeat("a", 199) + " 😀 b":              strings.Repeat("a", 199) + " 😀",
	} {
		if got := read(t, page, Selectors{}).Links[0].Text; got != want {
			t.Errorf("%.60s: got %q, want %q", page, got, want)
		}
	}
}

func TestLinkNoFollow(t *testing.T) {
	for rel, want := range map[string]bool{
		"nofollow":          true,
		"noopener NoFollow": true,
		"ugc,nofollow":      true,
		"nofollower":        false,
		"":                  false,
	} {
		if got := read(t, `<a href=x rel="`+rel+`">`, Selectors{}).Links[0].NoFollow; got != want {
			t.Errorf("%q: got %v", rel, got)
		}
	}
}

func TestLimitsGiveANamedOutcome(t *testing.T) {
	for _, page := range []string{strings.Repeat("<a href=x></a>", MaxLinks+1), strings.Repeat("<b>", htmltree.MaxTags+1)} {
		if _, err := Read([]byte(page), "", Selectors{}); err == nil || !strings.HasPrefix(err.Error(), "too large") {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzHTML(f *testing.F) {
	f.Add("<title>\x00\xff</title><table><td><x-y><p>a</x-y>b<td class=nav>c</table><h1>d</h1>")
	f.Fuzz(func(t *testing.T, page string) {
		doc := read(t, page, Selectors{})
		stored, err := document.Decode(doc.Encode())
		text := doc.Title + doc.Text()
		for _, link := range doc.Links {
			text += link.Text
		}
		isClean := utf8.ValidString(text) && !strings.Contains(text, "\x00")
		if err != nil || !slices.Equal(stored.Blocks, doc.Blocks) || !isClean {
			t.Errorf("got %q, %v", text, err)
		}
	})
}

func TestAFieldHoldsAWholeScript(t *testing.T) {
	data := strings.Repeat("x", 2000)
	s, err := Selectors{}.WithFields(map[string]string{"data": "script#data"})
	if err != nil {
		t.Fatal(err)
	}
	for _, markup := range []string{"<p>Plain", "<p><b>Left open<p>and repaired"} {
		if got := read(t, markup+"<script id=data>"+data+"</script>", s).Fields; got != `{"data":"`+data+`"}` {
			t.Errorf("%s: got %d bytes", markup, len(got))
		}
	}
}
