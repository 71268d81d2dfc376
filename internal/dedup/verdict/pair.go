package verdict

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// pair is two pages in comparison.
type pair struct {
	a, b side

	oneTemplate                 bool
	otherLanguage, otherVersion bool // their URLs differ in nothing else

	aligned   []edit
	isAligned bool
	swaps     map[[2]string]int // how often each is made
	words     int               // in the shorter body
}

func newPair(a, b *Profile) *pair {
	p := &pair{}
	p.a, p.b = sides(a, b)
	return p
}

// relate notes how the two pages stand to each other. Only pairs that come close need that.
func (p *pair) relate() {
	x, y := weburl.EditionOf(p.a.url), weburl.EditionOf(p.b.url)
	if x.Page == y.Page {
		p.otherLanguage = x.Versionless != y.Versionless
		p.otherVersion = x.Version != y.Version && p.a.isOfVersion(x.Version) && p.b.isOfVersion(y.Version)
	}
	p.oneTemplate = onOneTemplate(p.a.Profile, p.b.Profile)
	p.findBodies()
}

// isOfVersion doubts a bare number, as in /contracts/12/view, unless the title has one beside the page's
// own name, as in "Modules - Clang 15 documentation".
func (p *Profile) isOfVersion(version string) bool {
	isBare := version != "" && strings.Trim(version, "0123456789") == ""
	return !isBare || p.doc.Headline != "" && hasDigit(strings.Replace(p.doc.Title, p.doc.Headline, "", 1))
}

func (p *pair) findBodies() {
	p.a.findBody(p.oneTemplate)
	p.b.findBody(p.oneTemplate)
	p.words = min(p.a.bodyWords(), p.b.bodyWords())
}

// whatDiffers returns why a pair that passes the gates are look-alikes, or "" for a copy.
func (c *Checker) whatDiffers(p *pair) reason.Reason {
	if p.a.doc.Unread != p.b.doc.Unread {
		return reason.UnreadPart
	}
	if p.otherLanguage {
		return ""
	}
	var found []difference
	if c.titles {
		p.a.label, p.b.label = p.a.makeLabel(), p.b.makeLabel()
		found = append(found, p.nameDifference())
	}
	// Versions differ as a matter of course, and the gates say by how much.
	if p.otherVersion || len(found) > 0 && found[0].weight == decisive {
		return decide(found)
	}
	found = append(found, p.differences(p.edits())...)
	if why := decide(found); why != "" || !p.oneTemplate {
		return why
	}
	return decide(append(found, c.ownContent(p)))
}

// edits aligns the texts, once.
func (p *pair) edits() []edit {
	if !p.isAligned && !slices.EqualFunc(p.a.blocks, p.b.blocks, func(a, b document.Block) bool { return a.Text == b.Text }) {
		unshared := len(p.a.terms) - count(p.a.covered) + len(p.b.terms) - count(p.b.covered)
		p.aligned = alignWithMoves(p.a.tokenized(), p.b.tokenized(), unshared)
	}
	p.isAligned = true
	return p.aligned
}

func (p *pair) hasEqualBodies() bool {
	return p.otherVersion || !slices.ContainsFunc(p.edits(), func(e edit) bool { return p.inBody(e).size() > 0 })
}
