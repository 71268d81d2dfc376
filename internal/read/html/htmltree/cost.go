package htmltree

import (
	"bytes"
	"slices"

	"golang.org/x/net/html/atom"
)

// The standard's parser repairs bad markup, and some repairs are repeated at every later tag. Above
// all, it copies each formatting element that was left open into each new paragraph (HTML Standard,
// section 13.2.4.3): 400 <b> before 75,000 <p> make 30 million nodes. It cannot be stopped from
// outside, so the repairs are estimated first, and have one budget that grows with the page's size.
//
// The estimate errs upwards. It takes every < for a tag, even in a comment or an attribute, and
// believes an end tag only if nothing since its start tag could make the parser pass over it.

// Costs are counted in nodes.
const (
	freeRepairs    = 200_000 // for a page of any size; about 30 MB
	bytesPerRepair = 2       // as in "<p>x", so repairs at most double what a page of that size can cost
	bytesPerNode   = 128     // reading this much of a tag takes about as long as making a node
	markersPerNode = 64      // and so does a search past this many markers
	bytesPerRescan = 16      // and this pass over so many bytes
)

// These two are the standard's.
const (
	maxAlike     = 3 // open formatting elements with the same attributes
	maxAdoptions = 8 // elements through which an end tag reaches its formatting element
)

// maxPending is how many open elements are followed, from the outermost formatting element inwards.
const maxPending = 32

type pendingElement struct {
	source, name []byte
	weight       int // the cost of a copy; 0 unless it is a formatting element
}

// estimate adds up what a page's repairs may cost.
type estimate struct {
	cost int

	pending   []pendingElement // open elements whose end tags would be believed
	abandoned map[string]int   // how often each formatting tag may have been left open for good
	weight    int              // of the pending and the abandoned

	rootAttributes int // of all <html> and <body> tags, which the parser merges anew at each
	markers        int // that may be left in the parser's list of formatting elements
}

// isAffordable reports whether the standard's parser would read a page within its budget.
func isAffordable(page []byte) bool {
	budget := freeRepairs + len(page)/bytesPerRepair
	return repairCost(withoutScripts(page), budget) <= budget
}

// repairCost returns the estimate for a page. It stops once that is over the budget.
func repairCost(page []byte, budget int) int {
	e := estimate{abandoned: map[string]int{}}
	var t tag
	for rest := fromNextBracket(page); rest != nil && e.cost <= budget; {
		if !t.read(rest) {
			if mayHideTags(rest) {
				e.abandon()
			}
			rest = fromNextBracket(rest[1:])
			continue
		}
		if len(t.attributes) > maxAttributes {
			return budget + 1
		}
		next := fromNextBracket(rest[1:])
		e.add(&t, next)
		if holdsBracket := len(rest)-len(next) < len(t.source); holdsBracket {
			e.cost += len(t.source) / bytesPerRescan // Its bytes are about to be read again.
			e.abandon()
		}
		rest = next
	}
	return e.cost
}

// mayHideTags reports whether s starts with a comment, or the like, that reaches past the next <.
func mayHideTags(s []byte) bool {
	if !startsComment(s) {
		return false
	}
	inside, _, _ := bytes.Cut(s[1:], []byte("<"))
	return !bytes.HasPrefix(inside, []byte("!--")) || !bytes.Contains(inside, []byte("-->"))
}

// add counts a tag. The page goes on with next, from the following <.
func (e *estimate) add(t *tag, next []byte) {
	e.cost += e.weight
	if t.traits.has(formatting) {
		e.addFormatting(t)
		return
	}
	switch t.atom {
	case atom.Html, atom.Body:
		e.rootAttributes += len(t.attributes)
		e.cost += e.rootAttributes
	case atom.Applet, atom.Marquee, atom.Object, atom.Template:
		e.markers++
		e.abandon()
	case atom.Table, atom.Caption, atom.Td, atom.Th, atom.Select, atom.Math, atom.Foreignobject, atom.Plaintext:
		e.abandon() // An end tag does not reach out of these.
	default:
		if len(e.pending) > 0 {
			e.addOther(t, next)
		}
	}
}

func (e *estimate) addFormatting(t *tag) {
	e.cost += e.markers / markersPerNode
	if t.isEnd || t.atom == atom.A { // A link ends the one before it.
		e.closeFormatting(t.name)
	}
	if !t.isEnd {
		e.open(t, 1+len(t.attributes)/2+len(t.source)/bytesPerNode)
	}
}

func (e *estimate) closeFormatting(name []byte) {
	for i := len(e.pending) - 1; i >= max(len(e.pending)-maxAdoptions, 0); i-- {
		if !bytes.EqualFold(e.pending[i].name, name) {
			continue
		}
		e.weight -= e.pending[i].weight
		e.pending = slices.Delete(e.pending, i, i+1)
		for len(e.pending) > 0 && e.pending[0].weight == 0 {
			e.pending = slices.Delete(e.pending, 0, 1)
		}
		return
	}
}

// addOther follows the nesting within a formatting element.
func (e *estimate) addOther(t *tag, next []byte) {
	last := len(e.pending) - 1
	isEmpty := t.traits.has(void) || t.atom == 0 && t.isSelfClosed
	switch {
	case t.isEnd:
		if bytes.EqualFold(e.pending[last].name, t.name) {
			e.pending = e.pending[:last]
		}
	case (t.traits.has(rawText) || t.atom == atom.Desc) && !startsWithEndTag(next, t.name):
		e.abandon()
	case !isEmpty:
		e.open(t, 0)
	}
}

func (e *estimate) open(t *tag, weight int) {
	e.pending = append(e.pending, pendingElement{source: t.source, name: t.name, weight: weight})
	e.weight += weight
	if len(e.pending) > maxPending {
		e.abandon()
	}
}

// abandon takes the pending formatting elements to stay open to the end of the page.
func (e *estimate) abandon() {
	for _, element := range e.pending {
		switch {
		case element.weight == 0:
		case e.abandoned[string(element.source)] == maxAlike:
			e.weight -= element.weight
		default:
			e.abandoned[string(element.source)]++
		}
	}
	e.pending = e.pending[:0]
}
