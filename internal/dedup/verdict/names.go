package verdict

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/textproc"
)

// A page's name is its headline, or else its title. Names are aligned as the texts are, but a name
// has no ordinary words: `do` and `for` are all that tells some pages from their neighbours.

const (
	longestName = 300 // bytes that are looked at
	headline    = 3   // words from which a name reads as a headline, and not as a term
	longText    = 50  // words that are unlikely to be the same by chance
)

var titleSeparator = regexp.MustCompile(`\s(?:[|–—·•»«-]|::)\s|:\s`)

// names returns what each page is called.
func (p *pair) names() (a, b string) {
	x, y := p.a.doc, p.b.doc
	hasHeadlines := x.Headline != "" && y.Headline != ""
	switch {
	case x.Title == y.Title && x.Headline == y.Headline, p.a.isArchiveOf(y.Headline), p.b.isArchiveOf(x.Headline):
		return "", ""
	case hasHeadlines && (!p.oneTemplate || len(alignNames(x.Headline, y.Headline)) > 0):
		return x.Headline, y.Headline
	case p.words >= longText && (hasHeadlines || x.Headline == y.Headline) && p.hasEqualBodies(): // the title alone
		return "", ""
	case p.oneTemplate:
		return cmp.Or(x.Title, x.Headline), cmp.Or(y.Title, y.Headline)
	}
	return cmp.Or(x.Headline, longestPart(x.Title)), cmp.Or(y.Headline, longestPart(y.Title))
}

// isArchiveOf reports whether a page shows another's headline as a link over its text.
func (s side) isArchiveOf(headline string) bool {
	return headline != s.doc.Headline && slices.ContainsFunc(s.blocks[:s.first], func(b document.Block) bool {
		return b.Kind == document.Heading && b.Link && b.Text == headline
	})
}

func longestPart(title string) string {
	return slices.MaxFunc(titleSeparator.Split(clip(title), -1), func(a, b string) int { return len(a) - len(b) })
}

// clip cuts a name to the part that is looked at, so that no length of title makes a comparison dear.
func clip(name string) string { return strings.ToValidUTF8(name[:min(len(name), longestName)], "") }

// withoutSharedParts leaves out of a name the parts that the other has too, such as the site's.
func withoutSharedParts(name, other string) string {
	theirs := titleSeparator.Split(clip(other), -1)
	parts := slices.DeleteFunc(titleSeparator.Split(clip(name), -1), func(part string) bool { return slices.Contains(theirs, part) })
	return strings.Join(parts, " ")
}

// alignNames takes a term for code, whose case and symbols all count.
func alignNames(a, b string) []edit {
	kind := document.Paragraph
	if max(len(strings.Fields(a)), len(strings.Fields(b))) < headline {
		kind = document.Code
	}
	return align(tokenize(document.Block{Text: clip(a), Kind: kind}), tokenize(document.Block{Text: clip(b), Kind: kind}))
}

// nameDifference returns the difference between the pages' names. Its kind may be harmless.
func (p *pair) nameDifference() difference {
	nameA, nameB := p.names()
	if nameA == nameB {
		return difference{}
	}
	a, b := withoutSharedParts(nameA, nameB), withoutSharedParts(nameB, nameA)
	if a == "" || b == "" {
		return difference{} // A page without a name contradicts none, and a label such as "Print:" only adds to it.
	}
	edits := alignNames(a, b)
	if p.otherVersion {
		edits = slices.DeleteFunc(edits, func(e edit) bool { return e.has(number) })
	}
	if len(edits) == 0 {
		return difference{}
	}
	wholeA, wholeB := edits[0].a.text.whole(), edits[0].b.text.whole()
	var changedA, changedB int
	for _, e := range edits {
		changedA, changedB = changedA+e.a.words(), changedB+e.b.words()
	}
	if wholeA.words() < wholeB.words() {
		wholeA, wholeB, changedA, changedB = wholeB, wholeA, changedB, changedA
	}
	areCode := codeForm.MatchString(a) && codeForm.MatchString(b)
	areHeadlines := wholeA.words() >= headline && p.words >= longText && (!areCode || changedA > 2*wholeB.words())
	addsValue := slices.ContainsFunc(edits, func(e edit) bool {
		return e.has(number, identifier, operator, negation)
	})
	isWhollyNew := changedA == wholeA.words() && !addsValue && !wholeA.has(properName)
	isMostlyNew := changedA > headline && (len(edits) > 1 || changedB == 0 || 2*changedB > wholeB.words() || changedA > 2*wholeB.words())
	d := difference{kind: otherName, weight: decisive, a: clip(nameA), b: clip(nameB)}
	switch {
	case !p.oneTemplate && changedB == 0 && !addsValue && !areCode:
		return difference{}
	case !areHeadlines:
	case isWhollyNew, isMostlyNew:
		return difference{}
	case addsValue:
	case changedA == 0 || changedB == 0:
		return difference{}
	default:
		d.weight = 0 // It may be one of many edits.
	}
	return d
}

var codeForm = regexp.MustCompile(`\w(?:_|::|\(\))|\p{Ll}\.\pL`)

var joiners = strings.NewReplacer("_", "", "-", "")

// makeLabel returns a page's title and the path of its URL, in lower case.
func (p *Profile) makeLabel() string {
	path := weburl.Path(p.url)
	if plain, err := url.PathUnescape(path); err == nil {
		path = plain
	}
	return textproc.Fold(clip(p.doc.Headline) + " " + clip(p.doc.Title) + " " + joiners.Replace(path))
}
