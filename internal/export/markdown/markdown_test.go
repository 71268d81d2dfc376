package markdown

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"

	"github.com/thresh/thresh/internal/model/document"
)

// shown returns the text that a parser finds in Markdown, without white space.
func shown(t *testing.T, markdown string) string {
	var page bytes.Buffer
	parser := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList))
	if err := parser.Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	root, err := html.Parse(&page)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			text.WriteString(n.Data)
		}
	}
	return squeezed(text.String())
}

func squeezed(text string) string { return strings.Join(strings.FieldsFunc(text, isSpace), "") }

var awkward = []string{
	"a", "b c", "é", "。", "€", "1", "12", ".", ")", " ", " ", "\n", "    ", "*", "**", "_", "`", "```", "~~", "#", "- ", "+", "=", "---", ":-:", ">",
	"|", "\\", "!", "[", "]", "(x)", "[x]: y", "[ ]", "<b>", "</", "<!--", "&", "amp;", "&lt;", "&#",
}

// grow returns a tree of any shape, and writes its text.
func grow(random *rand.Rand, depth int, text *strings.Builder) *document.Node {
	n := &document.Node{Element: document.Element{Kind: document.Kind(random.IntN(int(document.End))), Ref: "http://h/(a)|b"}}
	n.Label = []string{"", "0.", "1.", "2)"}[random.IntN(4)]
	switch {
	case depth == 0 || n.Kind == document.Run || random.IntN(3) == 0:
		n.Kind = document.Run
		for range 1 + random.IntN(3) {
			n.Text += awkward[random.IntN(len(awkward))]
		}
		text.WriteString(n.Text)
	case n.Kind == document.Image:
		n.Label = awkward[random.IntN(len(awkward))]
	case n.Kind == document.Table:
		for range 2 {
			row := n.Add(document.Element{Kind: document.Row})
			for range 2 {
				cell := row.Add(document.Element{Kind: document.Cell, IsHeader: n.Label == "", Rows: uint16(random.IntN(2))})
				cell.Children = append(cell.Children, grow(random, depth-1, text))
			}
		}
	default:
		if n.Kind == document.Row || n.Kind == document.Cell {
			n.Kind = document.List
		}
		for range 1 + random.IntN(4) {
			n.Children = append(n.Children, grow(random, depth-1, text))
		}
	}
	return n
}

func FuzzTextStaysText(f *testing.F) {
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		for range 3000 {
			var text strings.Builder
			root := &document.Node{Children: []*document.Node{grow(random, 3, &text), grow(random, 1, &text)}}
			markdown := Write(root)
			if got, want := shown(t, markdown), squeezed(text.String()); got != want {
				t.Fatalf("%q\nshows %q\nwant  %q", markdown, got, want)
			}
		}
	})
}
