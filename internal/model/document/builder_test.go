package document

import (
	"reflect"
	"testing"
)

// sowing is a list with one item, "Sow *rye* early", on page 2.
func sowing() *Document {
	b := Builder{Page: 2}
	b.Open(Element{Kind: List})
	b.Open(Element{Kind: ListItem, Label: "5."})
	b.Write(" Sow ")
	b.Add(Element{Kind: Emphasis}, "rye")
	b.Write(" early ")
	return b.Document()
}

func TestTagsPointIntoBlocks(t *testing.T) {
	want := &Document{
		Blocks: []Block{{Text: "Sow rye early", Kind: ListItem, Level: 1, Main: true, Page: 2}},
		Tags: []Tag{
			{0, 0, Element{Kind: List}}, {0, 0, Element{Kind: ListItem, Label: "5."}},
			{0, 4, Element{Kind: Emphasis}}, {0, 7, Element{Kind: End}},
			{1, 0, Element{Kind: End}}, {1, 0, Element{Kind: End}},
		},
	}
	if got, err := Decode(sowing().Encode()); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestARowsTextKeepsItsColumns(t *testing.T) {
	type cell struct {
		text          string
		columns, rows uint16
	}
	for want, rows := range map[string][][]cell{
		"a\t\tb":    {{{text: "a", columns: 1}, {text: "b"}}},
		"\tb":       {{{}, {text: "b"}}},
		"a\tb\n\tc": {{{text: "a", rows: 1}, {text: "b"}}, {{text: "c"}}},
		"a b c\td":  {{{text: "a\tb\nc"}, {text: "d"}}},
	} {
		var b Builder
		b.Open(Element{Kind: Table})
		for _, row := range rows {
			b.Open(Element{Kind: Row})
			for _, c := range row {
				b.Add(Element{Kind: Cell, Columns: c.columns, Rows: c.rows}, c.text)
			}
			b.Close()
		}
		if got := b.Document().Text(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMarkupHashIsOfTheMainTextAlone(t *testing.T) {
	linking := func(menu []string, target string) int64 {
		d := &Document{}
		for _, item := range append(menu, "Rye") {
			d.Mark(0, Element{Kind: Hyperlink, Ref: item + target})
			d.Mark(len(item), Element{Kind: End})
			d.EndBlock(Block{Text: item, Main: item == "Rye"}, 0)
		}
		return d.MarkupHash()
	}
	if plain := linking(nil, "/a"); plain != linking([]string{"Home"}, "/a") || plain == linking(nil, "/b") {
		t.Error("a menu counts, or a link's target does not")
	}
}

func TestAnOlderTextAdoptsTags(t *testing.T) {
	for text, want := range map[string]string{"Sow rye early": "rye", "rye early": "rye", "Sow oats": ""} {
		old := &Document{Blocks: []Block{{Text: text, Main: true}}}
		old.AdoptTags(sowing())
		got := ""
		old.Tree().Has(func(n *Node) bool {
			if n.Kind == Emphasis {
				got = n.Children[0].Text
			}
			return false
		})
		if got != want {
			t.Errorf("%q: %q has the emphasis", text, got)
		}
	}
}
