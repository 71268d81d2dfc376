package verdict

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/textproc"
)

// On one template, what differs is content, whatever the extractor made of it and wherever it stands.

const (
	// OwnWords is how much prose makes a page one of its own. It was chosen on the labelled sets.
	OwnWords = 30
	ownRows  = 2 // of facts, on each page
)

// own is what a page says and the other does not.
type own struct {
	words, rows int
	example     string
}

// ownContent returns the difference that each page's own prose or rows of facts make, if any.
func (c *Checker) ownContent(p *pair) difference {
	blocksA, blocksB := p.a.notShownBy(p.b), p.b.notShownBy(p.a)
	if len(blocksA) == 0 || len(blocksB) == 0 {
		return difference{}
	}
	a, b := c.own(blocksA, p.b), c.own(blocksB, p.a)
	d := difference{kind: ownContent, a: a.example, b: b.example}
	switch words, rows := min(a.words, b.words), min(a.rows, b.rows); {
	case words >= OwnWords:
		d.weight = weightOfFact * words / ownRun
	case rows >= ownRows:
		d.weight = rows
	case words == 0 || p.a.isExtracted(): // In a file or record a sentence each will do, with no weight against chance.
		return difference{}
	}
	return d
}

// notShownBy returns a page's blocks that the other lacks, less its headline, links, frame and teasers.
// Under one headline, paragraphs that were added to a web page or cut from it are no content of its own.
func (s side) notShownBy(other side) (blocks []document.Block) {
	isOnePage := s.isExtracted() && s.doc.Headline == other.doc.Headline
	mayBeOwn := func(b document.Block) bool {
		return (!b.Link || b.Kind == document.Row) && b.Text != s.doc.Headline && !other.shows(b.Text)
	}
	for i, b := range s.blocks {
		isAdded := s.first <= i && i <= s.last && b.Kind != document.Row && s.doc.Headline != ""
		isExcused := isOnePage && (isAdded || b.Frame)
		if mayBeOwn(b) && !isExcused {
			blocks = append(blocks, b)
		}
	}
	teasers := s.textsWhere(s.doc.IsTeaser)
	for _, b := range s.rest {
		if mayBeOwn(b) && !b.Frame && !teasers[b.Text] {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func (c *Checker) own(blocks []document.Block, other side) (o own) {
	ours, theirs := c.profileOf(blocks), c.profileOf(other.doc.Blocks)
	s := side{Profile: ours}
	s.covered, _ = cover(ours, theirs)
	room := scratches.Get().(*scratch)
	defer scratches.Put(room)
	stems := room.stemCounts(theirs.terms)
	isOwnWord := func(t *textproc.Term) bool { return stems.at(t.Hash).n == 0 }
	for i, b := range blocks {
		isRow := b.Kind == document.Row || strings.Contains(b.Text, "\t") || len(b.Text) <= shortBlock && labelled.MatchString(b.Text)
		switch cover := s.block(i); {
		case isRow && slices.ContainsFunc(s.terms[s.starts[i]:s.starts[i+1]], isOwnWord) && !isStamp(b.Text):
			o.rows++
		case len(cover) >= sentence && isOwn(cover) && !isStamp(b.Text):
			o.words += len(cover)
		default:
			continue
		}
		if o.example == "" {
			o.example = tokenize(b).whole().quote()
		}
	}
	return o
}

func (c *Checker) profileOf(blocks []document.Block) *Profile {
	p := &Profile{doc: &document.Document{}, blocks: blocks}
	c.analyze(p)
	return p
}

// hasFewOwnWords reports whether a page adds hardly more than a date or a number to the other's words.
func (p *Profile) hasFewOwnWords(other *Profile) bool {
	const few = 3
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	theirs := s.stemCounts(other.terms)
	var own []uint64
	for _, t := range p.terms {
		if theirs.at(t.Hash).n == 0 && !slices.Contains(own, t.Hash) {
			if own = append(own, t.Hash); len(own) > few {
				return false
			}
		}
	}
	return true
}
