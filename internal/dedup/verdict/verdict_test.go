package verdict

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/testkit"
)

var story = testkit.Prose("story", 600)

// page is a page of the story, or of another text, in a site's template.
type page struct {
	path, title, headline string
	text, more, outside   []string // a block that starts with > is a link
	site                  string
}

func blocks(main bool, texts ...string) (blocks []document.Block) {
	for _, text := range texts {
		text, isLink := strings.CutPrefix(text, ">")
		blocks = append(blocks, document.Block{Text: text, Main: main, Link: isLink})
	}
	return blocks
}

func (p page) profile(c *Checker) *Profile {
	doc := &document.Document{Title: p.title, Headline: p.headline}
	if p.headline != "" {
		doc.Blocks = []document.Block{{Text: p.headline, Kind: document.Heading, Main: true}}
	}
	if p.text == nil {
		p.text = story
	}
	doc.Blocks = slices.Concat(doc.Blocks, blocks(true, p.text...), blocks(true, p.more...),
		blocks(false, "Home of "+p.site, "About "+p.site), blocks(false, p.outside...))
	return c.Profile("http://h"+p.site+"/"+p.path, doc)
}

type pairs map[string]struct {
	a, b page
	want reason.Reason // "" for a copy
}

func (cases pairs) check(t *testing.T, o Options) {
	c, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	for name, k := range cases {
		a, b := k.a.profile(c), k.b.profile(c)
		e := c.Compare(a, b)
		if e.Reason.Code() != k.want || e.Duplicate != (k.want == "") || e.Duplicate && e.Similarity < c.Limits.Threshold {
			t.Errorf("%s: got %q at similarity %.2f, want %q", name, e.Reason, e.Similarity, string(k.want))
		}
		if back := c.Compare(b, a); back.Verdict != e.Verdict {
			t.Errorf("%s is not symmetric: %+v and %+v", name, e.Verdict, back.Verdict)
		}
	}
}

func TestNames(t *testing.T) {
	var names, subject = reason.OtherNames, reason.OtherSubject
	const plumbers = "The best plumbers near you in "
	const wire, local = "Harbour board keeps the lighthouse", "Beacon saved after long meeting"
	pairs{
		"identifiers":           {page{headline: "std::vector::at"}, page{headline: "std::array::at"}, names},
		"stop words":            {page{headline: "do"}, page{headline: "for"}, names},
		"symbols":               {page{headline: "operator++"}, page{headline: "operator--"}, names},
		"an added symbol":       {page{headline: "operator"}, page{headline: "operator+="}, names},
		"whole identifiers":     {page{headline: "lil_matrix"}, page{headline: "matrix_lil"}, names},
		"a long swap":           {page{headline: "Plumbers in New York City"}, page{headline: "Plumbers in Boston"}, names},
		"titles alone":          {page{title: "COMMIT | Manual"}, page{title: "ROLLBACK | Manual"}, names},
		"a site's headline":     {page{headline: "Shop", title: "Shop - Hats"}, page{headline: "Shop", title: "Shop - Caps"}, names},
		"a word of the URL":     {page{headline: "sin", path: "math/sin"}, page{headline: "complex sin", path: "complex/sin"}, names},
		"Chinese":               {page{headline: "北京天气"}, page{headline: "上海天气"}, names},
		"release notes":         {page{headline: "Release 3.9", path: "r/3.9"}, page{headline: "Release 3.10", path: "r/3.10"}, names},
		"numbered products":     {page{headline: "Hat", path: "p/12/view"}, page{headline: "Cap", path: "p/13/view"}, names},
		"names the text uses":   {page{headline: "fmin fminf fminl", more: []string{"Use fmin."}}, page{headline: "fmax fmaxf fmaxl"}, names},
		"a short text":          {page{headline: wire, text: []string{"Soon."}}, page{headline: local, text: []string{"Soon."}}, reason.VeryShort},
		"one title for all":     {page{title: "Members", path: "Ref.html", more: []string{"of Ref"}}, page{title: "Members", path: "Map.html"}, subject},
		"a name spelled apart":  {page{path: "wx_size_event", more: []string{"wxSizeEvent"}}, page{path: "wx_event"}, subject},
		"a word for a view":     {page{headline: "SOVERSION"}, page{headline: "VERSION"}, names},
		"another order":         {page{headline: "Bath to Hull"}, page{headline: "Hull to Bath"}, names},
		"a form that is quoted": {page{headline: plumbers + "Bath"}, page{headline: plumbers + "Hull", more: []string{plumbers + "town"}}, names},
		"dated releases":        {page{headline: "Release 3.7.1 on 2021-12-30"}, page{headline: "Release 3.7.2 on 2022-01-06", more: []string{"Since 3.7.1 on 2021-12-30"}}, names},
		"a print view":          {page{headline: "Rye", path: "rye"}, page{headline: "Print: Rye", path: "rye/print"}, ""},
		"a label":               {page{headline: "Rye"}, page{headline: "Updated: Rye"}, ""},
		"another site's name":   {page{title: "Growing rye - Farm"}, page{title: "Growing rye | Mill", site: "2"}, ""},
		"another section":       {page{headline: wire, title: wire + " - News"}, page{headline: wire, title: wire + " - Town"}, ""},
		"retitled":              {page{headline: wire, path: "lighthouse"}, page{headline: local, path: "beacon"}, ""},
		"a quote for a name":    {page{headline: "Rye " + story[2][:12]}, page{headline: story[2][:70]}, ""},
		"a version":             {page{title: "Rye 3.9", path: "3.9/a"}, page{title: "Rye 3.10", path: "3.10/a"}, ""},
		"a translated heading":  {page{headline: "Rye", path: "en/a"}, page{headline: "Roggen", path: "de-DE/a"}, ""},
	}.check(t, Options{})
}

func TestOwnContent(t *testing.T) {
	a, b := testkit.Prose("a", 50), testkit.Prose("b", 50)
	lines := func(texts ...string) []string { return texts }
	const teased = ">The title of another story to be read"
	cases := pairs{
		"prose in the text":    {page{more: a}, page{more: b}, reason.OwnProse},
		"replies outside it":   {page{outside: a}, page{outside: b}, reason.TextOutside},
		"rows of facts":        {page{more: lines("Owner\tAda", "Town\tBath")}, page{more: lines("Owner\tBob", "Town\tHull")}, reason.OtherFacts},
		"facts in a sidebar":   {page{outside: lines("Owner: Ada", "Town: Bath")}, page{outside: lines("Owner: Bob", "Town: Hull")}, reason.OtherFacts},
		"added rows":           {page{}, page{more: lines("Owner\tBob", "Town\tHull", "Size\t9", "Crop\tRye")}, reason.OtherFacts},
		"an added paragraph":   {page{}, page{more: b}, ""},
		"teasers":              {page{outside: lines(teased, a[0])}, page{outside: lines(teased, b[0])}, ""},
		"dates and counters":   {page{more: lines("Edited: 3 May 2020", "Views: 41")}, page{more: lines("Edited: 9 June 2021", "Views: 77")}, ""},
		"two templates":        {page{outside: a}, page{outside: b, site: "2"}, ""},
		"edits outside":        {page{outside: a}, page{outside: testkit.Edited(a, 10)}, ""},
		"versions of one page": {page{more: a, path: "v1/a"}, page{more: b, path: "v2/a"}, ""},
	}
	cases.check(t, Options{})
	cases.check(t, Options{IgnoreTitles: true})
	pairs{"names are ignored": {page{headline: "do"}, page{headline: "for"}, ""}}.check(t, Options{IgnoreTitles: true})
}

func TestSurplus(t *testing.T) {
	var teasers []string
	for i := range 6 {
		teasers = append(teasers, ">Read on", testkit.Prose(i, 50)[0])
	}
	sequel := testkit.Prose("sequel", 300)
	pairs{
		"teasers of another template": {page{}, page{more: teasers, site: "2"}, ""},
		"text that the other shows":   {page{outside: sequel}, page{more: sequel}, ""},
		"more of the story":           {page{}, page{more: sequel, site: "2"}, reason.LowSimilarity},
		"more items on one template":  {page{}, page{more: teasers}, reason.LowSimilarity},
	}.check(t, Options{})
}

func TestOnlyTheStartOfALongNameIsLookedAt(t *testing.T) {
	c, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	a := page{title: "Rye " + strings.Repeat("é ", 100_000)}.profile(c)
	b := page{title: "Oats " + strings.Repeat("é ", 100_000)}.profile(c)
	if got := c.Compare(a, b).Reason; got.Code() != reason.OtherNames || len(got) > 3*longestName || !utf8.ValidString(string(got)) {
		t.Errorf("got a reason of %d bytes: %.100q", len(got), got)
	}
}
