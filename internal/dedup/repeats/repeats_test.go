package repeats

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/testkit"
)

// site returns pages of one layout. In it, H is the headline, own is a paragraph of the page's own,
// and a word that starts with #, - or | is a heading, list item or row. * is the page's number.
func site(pages int, layout string) (docs []*document.Document) {
	kinds := map[byte]document.Kind{'H': document.Heading, '#': document.Heading, '-': document.ListItem, '|': document.Row}
	for i := range pages {
		doc := &document.Document{Headline: fmt.Sprint("H", i)}
		for word := range strings.FieldsSeq(strings.NewReplacer("*", fmt.Sprint(i), "H", doc.Headline).Replace(layout)) {
			kind := kinds[word[0]]
			switch word {
			case "own":
				word += " " + testkit.Prose(i, 50)[0]
			case "same":
				word += " " + testkit.Prose("same", 50)[0]
			}
			doc.Blocks = append(doc.Blocks, document.Block{Text: word, Kind: kind, Main: true})
		}
		docs = append(docs, doc)
	}
	return docs
}

func firstWords(doc *document.Document) string {
	var words []string
	for line := range strings.Lines(doc.Text()) {
		if fields := strings.Fields(line); len(fields) > 0 {
			words = append(words, fields[0])
		}
	}
	return strings.Join(words, " ")
}

func TestWhatIsLeftOfAPage(t *testing.T) {
	for _, c := range []struct {
		pages        int
		layout, want string
	}{
		{8, "menu H byline own notice", "H0 own"},
		{7, "menu H byline own notice", "menu H0 byline own notice"},
		{8, "H own same #More own #Legal notice", "H0 own same #More own"},
		{8, "H #Summary own", "H0 #Summary own"},
		{8, "H own -item* -shared notice", "H0 own -item0 -shared"},
		{8, "|head |row* own", "|head |row0 own"},
		{50, "H same day*", "H0 same day0"}, // a family of look-alikes, or a calendar, counts once
	} {
		docs := site(c.pages, c.layout)
		Learn(docs).Mark(docs[0], false)
		if got := firstWords(docs[0]); got != c.want {
			t.Errorf("%d of %q: got %q, want %q", c.pages, c.layout, got, c.want)
		}
	}
}

func TestRowsStayWithTheParagraphsOfTheirTable(t *testing.T) {
	docs := site(8, "H own |note notice")
	for _, doc := range docs {
		doc.Blocks[2].Text += "\tcell"
		doc.Tags = []document.Tag{{Block: 1, Element: document.Element{Kind: document.Table}}, {Block: 3, Element: document.Element{Kind: document.End}}}
	}
	Learn(docs).Mark(docs[0], false)
	if got := firstWords(docs[0]); got != "H0 own |note" {
		t.Errorf("got %q", got)
	}
}

func TestMarksCanBeTakenBackAndNoPageBecomesEmpty(t *testing.T) {
	docs, bare := site(8, "own notice"), site(1, "H notice")[0]
	template := Learn(docs)
	if !template.Mark(docs[0], false) || template.Mark(docs[0], false) || template.Mark(bare, false) {
		t.Error("only the first marking of a page with its own text changes it")
	}
	if again := Learn(docs); len(again) != 1 || again[0] != template[0] {
		t.Errorf("marked pages teach %v, and not %v", again, template)
	}
	if !Template(nil).Mark(docs[0], false) || firstWords(docs[0]) != "own notice" {
		t.Errorf("got %q", firstWords(docs[0]))
	}
	if !template.Mark(docs[1], true) || firstWords(docs[1]) != "own notice" || !docs[1].Blocks[1].Template {
		t.Errorf("a whole text gave %+v", docs[1].Blocks[1])
	}
}
