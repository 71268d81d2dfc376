package html

import "testing"

func TestMetadata(t *testing.T) {
	linked := func(json string) string { return "<script type=application/ld+json>" + json + "</script>" }
	for page, want := range map[string]string{
		`<meta property=og:description content=" A  mill "><meta name=Author content="City desk">`:                  "A mill|City desk|",
		`<meta property=article:published_time content=2025-03-04T23:30:00-05:00>`:                                  "||2025-03-04T23:30:00-05:00",
		`<meta property=article:author content=https://x.test/a><meta name=date content=03/04/2025>`:                "||",
		`<h1>Mills</h1><p>By Harbour Desk | March 4th, 2025`:                                                        "|Harbour Desk|2025-03-04",
		`<h1>Mills</h1><p>Last updated 4 March 2025<p>By hand, it takes longer.`:                                    "||",
		`<p class=byline>Posted by <a rel=author>News Desk</a> on <time datetime=2025-03-04>Tuesday</time>`:         "|News Desk|2025-03-04",
		`<div class=comments><b class=comment-author>Guest</b><time datetime=2025-03-04></time></div>`:              "||",
		linked(`[{"@type":"Review","author":"Guest"},{"@type":"BlogPosting","author":["A &amp; B",{"name":"C"}]}]`): "|A & B, C|",
		linked(`//<![CDATA[
			{"@graph":[{"@type":"Article","author":{"@id":"#a"},"datePublished":"2025-03-04 10:00"},{"@id":"#a","name":"Desk"}]} //]]>`): "|Desk|2025-03-04",
	} {
		d := read(t, page, Selectors{})
		if got := d.Description + "|" + d.Author + "|" + d.Published; got != want {
			t.Errorf("%s: got %q, want %q", page, got, want)
		}
	}
}

func TestOwnFields(t *testing.T) {
	s, err := Selectors{}.WithFields(map[string]string{"size": ".size", "mail": `a[href*="@"]@href`, "none": "video"})
	page := `<i class=size></i><div class=size><p>10<p>kg<script>x</script></div><a href=mailto:desk@example.org></a>`
	if got := read(t, page, s).Fields; err != nil || got != `{"mail":"mailto:desk@example.org","size":"10 kg"}` {
		t.Errorf("got %s, %v", got, err)
	}
}
