package query

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/dedup/worddiff"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// Text is a document and where it is from.
type Text struct {
	URL string
	*document.Document
	Dropped bool
}

func textOf(p *model.Page, doc *document.Document) *Text {
	return &Text{URL: p.URL, Document: doc, Dropped: p.Duplicate}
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
			words = append(words, text[from:t.Start])
			from = t.Start
		}
	}
	return append(words, text[from:]+" ")
}

// column is one side of a pair while it is lined up. Its slices have one entry for each compared word.
type column struct {
	side    Side
	words   []string // as they are shown
	keys    []uint64 // as they are compared
	blockOf []int
}

// template is the set of main-text blocks that a comparison left out.
type template map[string]bool

func newTemplate(leftOut []string) template {
	t := make(template, len(leftOut))
	for _, text := range leftOut {
		t[text] = true
	}
	return t
}

// has reports whether a block was not compared.
func (t template) has(b document.Block) bool { return !b.Main || b.Template || t[b.Text] }

func (v View) newColumn(text *Text, template template) *column {
	c := &column{side: Side{URL: text.URL, Title: text.Title, Dropped: text.Dropped}}
	for i, block := range text.Blocks {
		if template.has(block) {
			c.side.Blocks = append(c.side.Blocks, Block{Kind: block.Kind, Template: true, Runs: []Run{{Text: block.Text}}})
			continue
		}
		c.side.Blocks = append(c.side.Blocks, Block{Kind: block.Kind})
		for _, word := range v.words(block.Text) {
			c.words = append(c.words, word)
			c.keys = append(c.keys, xxh3.HashString(document.Clean(word)))
			c.blockOf = append(c.blockOf, i)
		}
	}
	return c
}

func (c *column) join(from, to int) string { return strings.Join(c.words[from:to], "") }

func (c *column) startsBlock(word int) bool { return word == 0 || c.blockOf[word] != c.blockOf[word-1] }

// addRuns gives a stretch of words to the blocks that they lie in, as one run for each block.
func (c *column) addRuns(from, to int, marked bool) {
	for from < to {
		end := from + 1
		for end < to && !c.startsBlock(end) {
			end++
		}
		block := &c.side.Blocks[c.blockOf[from]]
		block.Runs = append(block.Runs, Run{Text: c.join(from, end), Marked: marked})
		from = end
	}
}

// NewPair compares the main texts. The blocks in leftOut are shown as template.
func (v View) NewPair(a, b *Text, leftOut []string) *Pair {
	const wordsAround = 5
	template := newTemplate(leftOut)
	first := v.newColumn(a, template)
	second := v.newColumn(b, template)
	p := &Pair{}
	ops := worddiff.Diff(first.keys, second.keys)
	for i, op := range ops {
		first.addRuns(op.AFrom, op.ATo, !op.Equal)
		second.addRuns(op.BFrom, op.BTo, !op.Equal)
		if op.Equal {
			for n := range op.ATo - op.AFrom {
				if first.startsBlock(op.AFrom+n) && second.startsBlock(op.BFrom+n) {
					p.Anchors = append(p.Anchors, [2]int{first.blockOf[op.AFrom+n], second.blockOf[op.BFrom+n]})
				}
			}
			continue
		}
		// The text around a change stops short of the neighbouring changes.
		previous := ops[max(i-1, 0)]
		next := ops[min(i+1, len(ops)-1)]
		p.Changes = append(p.Changes, Change{
			Before: first.join(max(op.AFrom-wordsAround, previous.AFrom), op.AFrom),
			First:  first.join(op.AFrom, op.ATo),
			Second: second.join(op.BFrom, op.BTo),
			After:  first.join(op.ATo, min(op.ATo+wordsAround, next.ATo)),
		})
	}
	p.Sides = [2]Side{first.side, second.side}
	return p
}
