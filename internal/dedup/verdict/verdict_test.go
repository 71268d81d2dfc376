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
	text, more, outside   []string // a block that starts with > is a link, and with _ a footer
	site                  string
}

func blocks(main bool, texts ...string) (blocks []document.Block) {
	for _, text := range texts {
		text, isLink := strings.CutPrefix(text, ">")
		text, isFrame := strings.CutPrefix(text, "_")
		b := document.Block{Text: text, Main: main, Link: isLink, Frame: isFrame}
		if strings.Contains(text, "\t") {
			b.Kind = document.Row
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func (p page) profile(c *Checker) *Profile {
	doc := &document.Document{Title: p.title, Headline: p.headline, Format: document.HTML}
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

func lines(texts ...string) []string { return texts }

func TestNames(t *testing.T) {
	names := reason.OtherNames
	const plumbers = "The best plumbers near you in "
	const wire, local = "Harbour board keeps the lighthouse", "Beacon saved after long meeting"
	short := lines("The mill is closed until further notice.")
	pairs{
		"identifiers":              {page{headline: "std::vector::at"}, page{headline: "std::array::at"}, names},
		"their case":               {page{headline: "KEY_Eth"}, page{headline: "KEY_ETH"}, names},
		"stop words":               {page{headline: "do"}, page{headline: "for"}, names},
		"symbols":                  {page{headline: "operator++"}, page{headline: "operator--"}, names},
		"brackets":                 {page{headline: "operator()"}, page{headline: "operator[]"}, names},
		"an added symbol":          {page{headline: "operator"}, page{headline: "operator+="}, names},
		"an added word":            {page{headline: "sin"}, page{headline: "complex sin"}, names},
		"whole identifiers":        {page{headline: "lil_matrix"}, page{headline: "matrix_lil"}, names},
		"a word for a view":        {page{headline: "SOVERSION"}, page{headline: "VERSION"}, names},
		"Chinese":                  {page{headline: "北京天气"}, page{headline: "上海天气"}, names},
		"release notes":            {page{headline: "Release 3.9", path: "r/3.9"}, page{headline: "Release 3.10", path: "r/3.10"}, names},
		"a number is no version":   {page{headline: "Contract 12", path: "p/12/view"}, page{headline: "Contract 13", path: "p/13/view"}, names},
		"a long swap":              {page{headline: "Plumbers in New York City"}, page{headline: "Plumbers in Boston"}, names},
		"a swap in a long name":    {page{headline: plumbers + "Bath"}, page{headline: plumbers + "Hull"}, names},
		"another order":            {page{headline: "Bath to Hull"}, page{headline: "Hull to Bath"}, names},
		"titles of a short text":   {page{title: "North", text: short}, page{title: "South", text: short}, names},
		"titles of unequal texts":  {page{title: "COMMIT | Manual"}, page{title: "ROLLBACK | Manual", more: lines("Or\tnot")}, names},
		"headlines of a short one": {page{headline: wire, text: short}, page{headline: local, text: short}, reason.VeryShort},
		"the title alone":          {page{title: "README at main"}, page{title: "README at 4f2a9c1e07"}, ""},
		"a label":                  {page{headline: "Rye", path: "rye"}, page{headline: "Print: Rye", path: "rye/print"}, ""},
		"another site's name":      {page{title: "Growing rye - Farm"}, page{title: "Growing rye | Mill", site: "2"}, ""},
		"a new headline":           {page{headline: wire, path: "lighthouse"}, page{headline: local, path: "beacon"}, ""},
		"a short new headline":     {page{headline: "Growing rye"}, page{headline: "Notes on grain"}, ""},
		"two proper names":         {page{headline: "Acme Garden Hose"}, page{headline: "Zenith Water Pipe"}, names},
		"a version":                {page{headline: "Rye 3.9", path: "3.9/a"}, page{headline: "Rye 3.10", path: "3.10/a"}, ""},
		"a translated heading":     {page{headline: "Rye", path: "en/a"}, page{headline: "Roggen", path: "de-DE/a"}, ""},
	}.check(t, Options{})
	pairs{"names are ignored": {page{headline: "do"}, page{headline: "for"}, ""}}.check(t, Options{IgnoreTitles: true})
}

func TestWhatLiesOutsideTheBody(t *testing.T) {
	a, b := testkit.Prose("a", 50), testkit.Prose("b", 50)
	const teased = ">The title of another story to be read"
	cases := pairs{
		"prose after it":        {page{more: a}, page{more: b}, reason.OwnContent},
		"replies":               {page{outside: a}, page{outside: b}, reason.OwnContent},
		"a row":                 {page{more: lines("Owner\tAda")}, page{more: lines("Owner\tBob")}, reason.OtherWord},
		"facts in a sidebar":    {page{outside: lines("Owner: Ada", "Town: Bath")}, page{outside: lines("Owner: Bob", "Town: Hull")}, reason.OwnContent},
		"a figure":              {page{more: lines("3 bedrooms")}, page{more: lines("4 bedrooms")}, reason.OtherValue},
		"a labelled date":       {page{more: lines("Deadline: 3 May 2020")}, page{more: lines("Deadline: 9 May 2020")}, reason.OtherValue},
		"a question":            {page{more: lines("Who won?")}, page{more: lines("Who lost?")}, reason.OtherWord},
		"an added paragraph":    {page{}, page{more: b}, ""},
		"footers":               {page{more: lines("_" + a[0]), outside: lines("_" + a[0])}, page{more: lines("_" + b[0]), outside: lines("_" + b[0])}, ""},
		"notices":               {page{more: lines("Tell a friend.")}, page{more: lines("Sign up for our letter today.")}, ""},
		"teasers":               {page{outside: lines(teased, a[0])}, page{outside: lines(teased, b[0])}, ""},
		"a counter's full stop": {page{more: lines("41 views.")}, page{more: lines("77 views.")}, ""},
		"stamps and counters":   {page{more: lines("3 May 2020", "Views: 41")}, page{more: lines("9 June 2021", "Views: 77")}, ""},
		"two templates":         {page{outside: a}, page{outside: b, site: "2"}, ""},
		"edits outside":         {page{outside: a}, page{outside: testkit.Edited(a, 10)}, ""},
		"versions of one page":  {page{more: a, path: "v1/a"}, page{more: b, path: "v2/a"}, ""},
	}
	cases.check(t, Options{})
	cases.check(t, Options{IgnoreTitles: true})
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
	a := page{headline: "Rye " + strings.Repeat("é", 100_000)}.profile(c)
	b := page{headline: "Oats " + strings.Repeat("é", 100_000)}.profile(c)
	if got := c.Compare(a, b).Reason; got.Code() != reason.OtherNames || len(got) > 3*longestName || !utf8.ValidString(string(got)) {
		t.Errorf("got a reason of %d bytes: %.100q", len(got), got)
	}
}
