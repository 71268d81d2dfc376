// Package repeats learns which blocks of main text are really a site's template.
//
// An extractor sees one page, and takes a notice at the end of the article for part of it. A crawler
// sees the whole site. A block is template when half of the site's pages have it, and it stands
// before or after their own text. What recurs amid a page's own text stays.
package repeats

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/model/document"
)

const (
	// SampleSize is how many of a site's pages are looked at.
	SampleSize = 200
	// FewestPages is how many distinct pages it takes to learn anything.
	FewestPages = 8
)

// Template is the hashes of a site's repeated blocks, in order.
type Template []uint64

func (t Template) has(b document.Block) bool {
	_, found := slices.BinarySearch(t, xxh3.HashString(b.Text))
	return found
}

// Encode returns the stored form of a template.
func (t Template) Encode() []byte {
	encoded := []byte{}
	for _, hash := range t {
		encoded = binary.BigEndian.AppendUint64(encoded, hash)
	}
	return encoded
}

// Decode reverses [Template.Encode].
func Decode(encoded []byte) (t Template) {
	for ; len(encoded) >= 8; encoded = encoded[8:] {
		t = append(t, binary.BigEndian.Uint64(encoded))
	}
	return t
}

// Learn returns the template of a sample of pages. The same sample in the same order gives the same
// template, whatever marks the pages have.
func Learn(sample []*document.Document) Template {
	counted, uses := countUses(sample)
	if len(counted) < FewestPages {
		return nil
	}
	var frequent Template
	for hash, pages := range uses {
		if 2*pages >= len(counted) {
			frequent = append(frequent, hash)
		}
	}
	slices.Sort(frequent)

	var template Template
	for _, doc := range counted {
		for _, i := range frequent.edges(doc) {
			template = append(template, xxh3.HashString(doc.Blocks[i].Text))
		}
	}
	slices.Sort(template)
	return slices.Compact(template)
}

// countUses returns the pages that count, and how many of them have each block. A page counts when
// it has prose that no page before it has, so mirrors and endless calendars teach nothing.
func countUses(sample []*document.Document) (counted []*document.Document, uses map[uint64]int) {
	uses = map[uint64]int{}
	for _, doc := range sample {
		hashes := map[uint64]bool{}
		ownWords := 0
		for _, i := range extracted(doc) {
			b := doc.Blocks[i]
			hash := xxh3.HashString(b.Text)
			hashes[hash] = true
			if uses[hash] == 0 && !b.Link && b.Kind != document.Heading {
				ownWords += roughWords(b.Text)
			}
		}
		if ownWords < verdict.OwnWords {
			continue
		}
		counted = append(counted, doc)
		for hash := range hashes {
			uses[hash]++
		}
	}
	return counted, uses
}

// roughWords counts words, in scripts without spaces too.
func roughWords(text string) int {
	const longWord = 10 // bytes
	return max(strings.Count(text, " ")+1, len(text)/longWord)
}

// extracted returns the places of the blocks that the extractor took for main text.
func extracted(doc *document.Document) (places []int) {
	for i, b := range doc.Blocks {
		if b.Main || b.Template {
			places = append(places, i)
		}
	}
	return places
}

// edges returns the places of a page's blocks that are template. A page that has nothing else
// keeps them all.
func (t Template) edges(doc *document.Document) []int {
	places := slices.DeleteFunc(extracted(doc), func(i int) bool { return doc.Blocks[i].Text == doc.Headline })
	block := func(n int) document.Block { return doc.Blocks[places[n]] }
	from, to := 0, len(places)
	for from < to && t.has(block(from)) {
		from++
	}
	if from == to {
		return nil
	}
	for t.has(block(to - 1)) {
		to--
	}
	if from == 0 && to == len(places) {
		return nil
	}
	tables := tablesOf(doc)
	belongTogether := func(m, n int) bool { // in one table or list
		a, b := block(m), block(n)
		isOneTable := tables[places[m]] > 0 && tables[places[m]] == tables[places[n]] && strings.Contains(a.Text+b.Text, "\t")
		return isOneTable || a.Kind == b.Kind && (a.Kind == document.Row || a.Kind == document.ListItem)
	}
	for from > 0 && (belongTogether(from-1, from) || block(from-1).Kind == document.Heading) {
		from--
	}
	for to < len(places) && belongTogether(to-1, to) {
		to++
	}
	return slices.Delete(places, from, to)
}

// tablesOf numbers the innermost table around each block, from 1. A table's cells may hold paragraphs between
// its rows. One that only lays out a page has no rows of several cells.
func tablesOf(doc *document.Document) []int {
	tables := make([]int, len(doc.Blocks))
	open := []int{0} // for each open element
	next := 0
	for i := range tables {
		for ; next < len(doc.Tags) && (int(doc.Tags[next].Block) < i || int(doc.Tags[next].Block) == i && doc.Tags[next].At == 0); next++ {
			switch doc.Tags[next].Kind {
			case document.Table:
				open = append(open, next+1)
			case document.End:
				open = open[:max(len(open)-1, 1)]
			case document.Image:
			default:
				open = append(open, open[len(open)-1])
			}
		}
		tables[i] = open[len(open)-1]
	}
	return tables
}

// Mark gives a document the marks of this template in place of any other's, and reports whether
// that changed it. With whole, template stays in the main text, and is only left out of comparisons.
func (t Template) Mark(doc *document.Document, whole bool) (changed bool) {
	edges := t.edges(doc)
	for _, i := range extracted(doc) {
		b := &doc.Blocks[i]
		_, isTemplate := slices.BinarySearch(edges, i)
		changed = changed || b.Template != isTemplate
		b.Template = isTemplate
		b.Main = whole || !isTemplate
	}
	return changed
}
