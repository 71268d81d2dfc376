package query

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/worddiff"
)

// Text is a document and where it is from.
type Text struct {
	URL string
	*document.Document
	Dropped bool
}

// Pair is two texts lined up word by word.
type Pair struct {
	Sides   [2]Side
	Anchors [][2]int // pairs of blocks that start with the same words, in order
	Changes []Change
}

// Side is one text of a pair.
type Side struct {
	URL, Title string
	Dropped    bool
	Blocks     []Block
}

// Block is a paragraph, with the words that the other side lacks marked.
type Block struct {
	Runs     []Run
	Kind     document.Kind
	Template bool // it was not compared
}

// Change is one difference, with a little of the shared text around it.
type Change struct{ Before, First, Second, After string }

// words cuts a text into words, each with the spaces and punctuation after it.
func (v View) words(text string) (words []string) {
	from := 0
	for i, t := range v.analyzer().Tokens(text) {
		if i > 0 {
			words, from = append(words, text[from:t.Start]), t.Start
		}
	}
	return append(words, text[from:]+" ")
}

// NewPair compares the main texts. The blocks in template are shown as such.
func (v View) NewPair(a, b Text, template []string) *Pair {
	var words, keys [2][]string
	var blockOf [2][]int
	p := &Pair{}
	for side, text := range []Text{a, b} {
		s := Side{URL: text.URL, Title: text.Title, Dropped: text.Dropped}
		for i, block := range text.Blocks {
			if s.Blocks = append(s.Blocks, Block{Kind: block.Kind}); !block.Main || slices.Contains(template, block.Text) {
				s.Blocks[i].Template, s.Blocks[i].Runs = true, []Run{{Text: block.Text}}
				continue
			}
			for _, word := range v.words(block.Text) {
				words[side], keys[side] = append(words[side], word), append(keys[side], document.Clean(word))
				blockOf[side] = append(blockOf[side], i)
			}
		}
		p.Sides[side] = s
	}
	const context = 5
	join := func(side, from, to int) string { return strings.Join(words[side][from:to], "") }
	ops := worddiff.Diff(keys[0], keys[1])
	for i, op := range ops {
		for side, span := range [2][2]int{{op.AFrom, op.ATo}, {op.BFrom, op.BTo}} {
			for from, to := span[0], span[0]; from < span[1]; from = to {
				for to < span[1] && blockOf[side][to] == blockOf[side][from] {
					to++
				}
				block := &p.Sides[side].Blocks[blockOf[side][from]]
				block.Runs = append(block.Runs, Run{join(side, from, to), !op.Equal})
			}
		}
		for a, b := op.AFrom, op.BFrom; op.Equal && a < op.ATo; a, b = a+1, b+1 {
			if (a == 0 || blockOf[0][a] != blockOf[0][a-1]) && (b == 0 || blockOf[1][b] != blockOf[1][b-1]) {
				p.Anchors = append(p.Anchors, [2]int{blockOf[0][a], blockOf[1][b]})
			}
		}
		if !op.Equal {
			p.Changes = append(p.Changes, Change{
				join(0, max(op.AFrom-context, ops[max(i-1, 0)].AFrom), op.AFrom), join(0, op.AFrom, op.ATo),
				join(1, op.BFrom, op.BTo), join(0, op.ATo, min(op.ATo+context, ops[min(i+1, len(ops)-1)].ATo)),
			})
		}
	}
	return p
}
