package html

import (
	"slices"
	"strings"
	"testing"
)

// In each page, the words that start with KEEP are main text, and those with DROP are not.
func TestMainText(t *testing.T) {
	menu := strings.Repeat(`<li><a href="/x">DROPmenu entry of the site</a>`, 30)
	teaser := `<div><a href="/t">Another story that you may like to read</a><p>DROPteaser with a few more words about that other story.</p></div>`
	reply := `<div class="comment"><div class="meta"><a href="/u">member</a></div>` + paragraphs("KEEP2", 60) + "</div>"
	section := func(word string) string {
		return `<section><h2><a href="#s">` + word + `</a></h2>` + paragraphs(word+"text", 60) + "</section>"
	}
	text := "<h1>Title</h1>" + paragraphs("KEEP", 200)
	form := `<form><p>DROP Your address will not be published. The fields that you must fill in are marked with a star.</p><p><label>Name</label><input><p><label>Mail</label><input></form>`
	post := func(text string) string {
		return `<div class="comment"><p>` + text + `</p></div>`
	}
	for name, page := range map[string]string{
		"a ticket": "<main><h1>Title</h1><div>" + post("KEEP1 is broken since the update of last night.") + post("KEEP2") + "</div><div><p>DROP is not set.</p></div></main>",
		"a stub in a wiki": `<div><h1>Title</h1><div><a href="#n">DROP1</a> <a href="#s">DROP2</a><p>KEEP is on the second floor.</p>` +
			`<div class="printfooter">DROP3 from <a href="/p">the wiki</a></div></div></div><div class="sidebar nav"><h2>DROP4</h2></div>`,
		"a menu that is the text":         `<h1>Title</h1><ul class="menu">` + strings.Repeat("<li>KEEP with rice and beans, 12.50", 20) + "</ul>",
		"text for wide screens":           "<main>" + text + `<div class="hidden md:block overflow-hidden">` + paragraphs("KEEP1", 60) + "</div></main>",
		"article":                         "<ul>" + menu + "</ul><h1>Title</h1>" + paragraphs("KEEP", 300) + "<script>DROPcode</script><footer>DROPfooter</footer>",
		"short article after legal text":  "<div>" + paragraphs("DROP", 1500) + "</div><div><h1>Title</h1>" + paragraphs("KEEP", 100) + "</div>",
		"short article before legal text": "<div><h1>Title</h1>" + paragraphs("KEEP", 100) + "</div><div>" + paragraphs("DROP", 1500) + "</div>",
		"a preamble before sections":      "<div><h1>Title</h1>" + paragraphs("KEEP1", 100) + "</div><div><h2>More</h2>" + paragraphs("KEEP2", 500) + "</div>",
		"comments that dwarf it":          "<div><h1>Title</h1>" + paragraphs("KEEP", 100) + `</div><div id="comments">` + paragraphs("DROP", 900) + "</div>",
		"an aside that is the content":    "<h1>Title</h1><p>A line.</p><aside>" + paragraphs("KEEP", 500) + "</aside>",
		"a wrapper with a bad name":       `<h1>Title</h1><div class="content-sidebar-wrap"><main>` + paragraphs("KEEP", 300) + `</main><div class="sidebar">` + paragraphs("DROP", 100) + "</div></div>",
		"a note among paragraphs":         "<div><h1>Title</h1>" + paragraphs("KEEP1", 200) + `<div class="sidebar">` + paragraphs("KEEP2", 50) + "</div></div>",
		"teasers":                         "<main><h1>Title</h1>" + paragraphs("KEEP", 300) + "<div>" + strings.Repeat(teaser, 4) + "</div></main>",
		"an index":                        `<main><h1>Title</h1><ul><li><a href="a">KEEP1</a><li><a href="b">KEEP2</a></ul></main><div>` + paragraphs("DROP", 50) + "</div>",
		"reference":                       "<nav>DROP</nav><h1>Title</h1>" + paragraphs("KEEP1", 50) + "<pre>KEEP2 = 1</pre><table><tr><td>KEEP3<td>2</table><dl><dt>KEEP4<dd>KEEP5</dl>",
		"a thread":                        `<h1>Title</h1><div class="comment">` + paragraphs("KEEP1", 100) + `</div><div class="comment">` + paragraphs("KEEP2", 50) + "</div>",
		"the headline and opening line":   "<div><h1>Title KEEP1</h1><p>KEEP2 opens it.</p></div><div>" + paragraphs("KEEP3", 900) + "</div>",
		"headings that are links":         "<h1>Title</h1>" + section("KEEP1") + section("KEEP2") + section("KEEP3"),
		"see also":                        "<div>" + text + `<h2>KEEP1 also</h2><ul><li><a href="a">KEEP2</a><li><a href="b">KEEP3</a></ul></div><ul>` + menu + "</ul>",
		"replies":                         "<main><div><h1>Title</h1>" + paragraphs("KEEP1", 100) + `</div><div class="comments">` + strings.Repeat(reply, 8) + "</div></main>",
		"a closed tab":                    "<main>" + text + `<div role="tabpanel" hidden><p>KEEP1 this</p></div>` + paragraphs("KEEP2", 60) + "</main>",
		"an aside under a consent notice": `<div class="consent">` + paragraphs("DROP", 400) + "</div><aside>" + text + "</aside>",
		"a table of contents":             `<main><h1>Title</h1><ul class="toc"><li><a href="#a">DROP1</a><li><a href="#b">DROP2</a></ul>` + paragraphs("KEEP", 200) + "</main>",
		"a stamp":                         "<main><div>" + text + "</div><div>DROP Zuletzt geändert: 2024/03/04 09:06</div></main>",
		"a last fact with a time":         "<main>" + text + "<p>KEEP1 Opens on 4 March 2024 at 09:00</p></main>",
		"a comment form":                  "<main><h1>Title</h1><p>KEEP is all that this stub says.</p>" + form + "</main>",
		"previous and next":               "<main>" + text + `<nav><a href="a">DROP1 Previous</a> <a href="b">DROP2 Next</a></nav></main>`,
		"paragraphs without full stops":   "<article>" + strings.ReplaceAll(paragraphs("KEEP1", 900), ".<", "<") + paragraphs("KEEP2", 20) + "</article>",
		"a wrapper of text and aside":     `<h1>Title</h1><div class="text-and-aside">` + paragraphs("KEEP", 60) + "</div>",
		"a diagram":                       "<h1>Title</h1><svg><title>DROP</title><text>KEEP1</text><text>KEEP2</text></svg>",
		"only navigation":                 `<nav><a href="a">KEEP</a></nav>`,
		"nested past the parser's limit":  strings.Repeat("<div>", 5000) + paragraphs("KEEP", 50),
	} {
		text := strings.Fields(read(t, "<title>Title | Site</title>"+page, Selectors{}).Text())
		for _, word := range strings.FieldsFunc(page, func(r rune) bool { return strings.ContainsRune("<> ", r) }) {
			found := slices.Contains(text, word)
			lost := strings.HasPrefix(word, "KEEP") && !found
			leaked := strings.HasPrefix(word, "DROP") && found
			if lost || leaked {
				t.Errorf("%s: %s is on the wrong side", name, word)
				break
			}
		}
	}
}

func TestParagraphsOfAnElementStayTogether(t *testing.T) {
	p := "<p>" + strings.Repeat("word ", 20) + "</p>"
	l, err := Lay([]byte("<div>"+p+p+"<p>Share</p></div><div>"+p+"</div>"), "text/html", Selectors{})
	if err != nil {
		t.Fatal(err)
	}
	onlyFirst := liking{0, 99, 99, 99, 99}
	(&choice{Layout: l, kept: onlyFirst, barred: make([]bool, 4)}).keepParagraphs()
	for i, want := range []bool{true, true, false, false} {
		if got := l.doc.Blocks[i].Main; got != want {
			t.Errorf("block %d: kept is %v, want %v", i, got, want)
		}
	}
}

func TestHiddenCopies(t *testing.T) {
	for _, c := range []struct {
		page string
		want int
	}{
		{`<div><p>Reset the <b>otter</b></p><p>See <a href="/a/b">this</a></div><div class="u-hidden">Reset the **otter** See [this](/a/b)</div>`, 1},
		{`<p>Reset the otter</p><div class="d-none">Reset the otter</div>`, 1},
		{`<p>Reset the otter</p><div role="tabpanel" hidden>Reset the otter</div>`, 2},
	} {
		text := read(t, "<main><h1>Title</h1>"+paragraphs("Text", 100)+c.page+paragraphs("More", 100)+"</main>", Selectors{}).Text()
		if got := strings.Count(text, "Reset the"); got != c.want {
			t.Errorf("%s: got it %d times, want %d", c.page, got, c.want)
		}
	}
}

func TestHeadline(t *testing.T) {
	text := paragraphs("Text", 60)
	for _, c := range []struct{ title, page, want string }{
		{"Otters | Zoo", "<h1>Zoo</h1><h2>Otters</h2>" + text, "Otters"},
		{"Otters | The City Zoo and Gardens", "<header><h1>The City Zoo and Gardens</h1></header><h2>Otters</h2>" + text, "Otters"},
		{"kb:otters [Zoo]", `<h1 class="logo">Zoo</h1><main><h1>All about them</h1>` + text, "All about them"},
		{"Zoo", `<h1><a href="/">Zoo</a></h1>` + text, ""},
		{"Otters and voles - Zoo", "<header><h1>Zoo</h1></header>" + text, ""},
		{"Archive", `<h1><a href="/post">Herons are back</a></h1>` + text, ""},
		{"pets - Why do otters float? - Q", `<h1><a href="/q/1">Why do otters float?</a></h1><dialog><h1>Subscribe</h1>` + text, "Why do otters float?"},
		{"Zoo: Otter Class Reference", "<div>Otter Class Reference</div>" + text + "<h1>Members</h1>" + text, "Otter Class Reference"},
		{"operator++ - Reference", "<h1>operator++</h1>" + text, "operator++"},
	} {
		doc := read(t, "<title>"+c.title+"</title>"+c.page, Selectors{})
		if doc.Headline != c.want || !strings.Contains(doc.Text(), c.want) {
			t.Errorf("%s: got %q, want %q", c.title, doc.Headline, c.want)
		}
	}
}
