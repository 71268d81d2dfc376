package markdown

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"golang.org/x/net/html"

	"github.com/thresh/thresh/internal/model/tree"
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
func grow(random *rand.Rand, depth int, text *strings.Builder) *tree.Node {
	n := &tree.Node{Kind: tree.Kind(random.IntN(int(tree.Table) + 1)), URL: "http://h/(a)|b", Numbered: random.IntN(2) == 0, Start: random.IntN(3)}
	switch {
	case depth == 0 || n.Kind == tree.Text || random.IntN(3) == 0:
		n.Kind = tree.Text
		for range 1 + random.IntN(3) {
			n.Text += awkward[random.IntN(len(awkward))]
		}
		text.WriteString(n.Text)
	case n.Kind == tree.Image:
		n.Text = awkward[random.IntN(len(awkward))]
	case n.Kind == tree.Table:
		for range 2 {
			row := n.Add(&tree.Node{Kind: tree.Row})
			for range 2 {
				row.Add(&tree.Node{Kind: tree.Cell, IsHeader: n.Numbered, Rows: random.IntN(2)}).Add(grow(random, depth-1, text))
			}
		}
	default:
		for range 1 + random.IntN(4) {
			n.Add(grow(random, depth-1, text))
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
			root := &tree.Node{Children: []*tree.Node{grow(random, 3, &text), grow(random, 1, &text)}}
			markdown := Write(root, func(ref string) string { return ref })
			if got, want := shown(t, markdown), squeezed(text.String()); got != want {
				t.Fatalf("%q\nshows %q\nwant  %q", markdown, got, want)
			}
		}
	})
}
