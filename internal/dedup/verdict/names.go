package verdict

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/textproc"
)

// The first question: do the two pages name different things?
//
// A name keeps its stop words, symbols and whole identifiers, since `do`, `operator++` and
// `lil_matrix` are all that tells some pages from their neighbours.

const (
	longestName  = 300 // bytes that are looked at
	headline     = 3   // words from which a name reads as a headline, and not as a term
	swappedWords = 2   // that two names may differ in and still be of one form
	longText     = 50  // words that are unlikely to be the same by chance
)

var (
	// nameWord matches a number with its dots, a word or identifier, one character of a script
	// without spaces, or a run of symbols that are not a sentence's punctuation.
	nameWord       = regexp.MustCompile(`\d+(?:\.\d+)+|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\pL\pM\pN_]+|--|!=|\[\]|\(\)|[+*/%&^~=<>#@$\\]+`)
	titleSeparator = regexp.MustCompile(`\s(?:[|–—·•»«:-]|::)\s`)
	identifier     = regexp.MustCompile(`\w(?:_|::|\(\))|\p{Ll}\.\pL\pL|^\S*\p{Ll}\p{Lu}\S*$`)
)

// viewWords say how a page is shown, and not what it is about.
var viewWords = strings.Fields("print printable printer friendly version view amp mobile html")

func wordsOf(form *regexp.Regexp, text string) []string {
	return form.FindAllString(textproc.Fold(clip(text)), -1)
}

// clip cuts a name to the part that is looked at, so that no length of title makes a comparison dear.
func clip(name string) string {
	if len(name) <= longestName {
		return name
	}
	return strings.ToValidUTF8(name[:longestName], "")
}

// less returns the words that other lacks.
func less(words, other []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(other, word) })
}

func isNumber(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) && r != '.' })
}

// names returns what each page is called: its headline, or else its title less the site's part.
func (p *pair) names() (a, b string) {
	x, y := p.a.doc, p.b.doc
	switch {
	case x.Headline != "" && y.Headline != "" && !sameWords(x.Headline, y.Headline):
		return x.Headline, y.Headline
	case x.Headline != "" && y.Headline != "" && (!p.oneTemplate || isTitledByHeadline(p.a.Profile) && isTitledByHeadline(p.b.Profile)):
		return x.Headline, x.Headline
	case p.oneTemplate: // the site's part is the same in both, so it makes no difference
		return cmp.Or(x.Title, x.Headline), cmp.Or(y.Title, y.Headline)
	}
	return cmp.Or(x.Headline, longestPart(x.Title)), cmp.Or(y.Headline, longestPart(y.Title))
}

func sameWords(a, b string) bool { return slices.Equal(wordsOf(nameWord, a), wordsOf(nameWord, b)) }

// isTitledByHeadline reports whether the title adds nothing to the headline. One that is short, or
// is not the title's main part, may be the name of the site or of a kind of page.
func isTitledByHeadline(p *Profile) bool {
	return len(wordsOf(nameWord, p.doc.Headline)) >= headline && sameWords(p.doc.Headline, longestPart(p.doc.Title))
}

func longestPart(title string) string {
	return slices.MaxFunc(titleSeparator.Split(title, -1), func(a, b string) int { return len(a) - len(b) })
}

// difference is how two names differ.
type difference struct {
	onlyA, onlyB []string
	shared       int
	reordered    bool // they have the same words, as in "Bath to Hull" and "Hull to Bath"
}

func (p *pair) differenceOf(nameA, nameB string) difference {
	a, b := wordsOf(nameWord, nameA), wordsOf(nameWord, nameB)
	if len(a) == 0 || len(b) == 0 {
		return difference{} // a page without a name contradicts none
	}
	a, b = withoutViewLabel(a), withoutViewLabel(b)
	d := difference{onlyA: less(a, b), onlyB: less(b, a)}
	d.shared = len(a) - len(d.onlyA)
	d.reordered = d.isNone() && len(a) == len(b) && !slices.Equal(a, b)
	if p.otherVersion {
		d.onlyA = slices.DeleteFunc(d.onlyA, hasDigit)
		d.onlyB = slices.DeleteFunc(d.onlyB, hasDigit)
	}
	if d.isAddition() {
		d.onlyA = less(d.onlyA, viewWords)
		d.onlyB = less(d.onlyB, viewWords)
	}
	return d
}

// withoutViewLabel takes the first word from a name such as "Print: Growing rye".
func withoutViewLabel(words []string) []string {
	if len(words) > headline && slices.Contains(viewWords, words[0]) {
		return words[1:]
	}
	return words
}

func (d difference) isNone() bool     { return len(d.onlyA) == 0 && len(d.onlyB) == 0 }
func (d difference) isAddition() bool { return len(d.onlyA) == 0 || len(d.onlyB) == 0 }

// isSwap reports whether the names are of one form, with their numbers and a few words exchanged.
func (d difference) isSwap() bool {
	words := func(parts []string) int { return len(slices.DeleteFunc(slices.Clone(parts), isNoWord)) }
	return max(words(d.onlyA), words(d.onlyB)) <= max(swappedWords, d.shared)
}

// differentNames returns why the pages are about different things, or "".
func (c *Checker) differentNames(p *pair) reason.Reason {
	if p.otherLanguage {
		return "" // a name is the first thing that is translated
	}
	nameA, nameB := p.names()
	nameA, nameB = clip(nameA), clip(nameB)
	d := p.differenceOf(nameA, nameB)
	var differ bool
	switch {
	case d.isNone():
		differ = d.reordered && p.oneTemplate
	case !d.isSwap() && (c.isQuoted(nameA, p.b) || c.isQuoted(nameB, p.a)):
		differ = p.setsURLsApart(d)
	case p.isShort(), c.dwellsOn(d.onlyA, p.a, p.b), c.dwellsOn(d.onlyB, p.b, p.a):
		differ = true
	case d.isAddition():
		areIdentifiers := identifier.MatchString(nameA) && identifier.MatchString(nameB)
		differ = areIdentifiers || slices.ContainsFunc(slices.Concat(d.onlyA, d.onlyB), isNoWord) || p.setsURLsApart(d)
	case c.isRetitled(p, nameA, nameB):
		return ""
	default:
		differ = d.isSwap() || p.oneTemplate || p.setsURLsApart(d)
	}
	if differ {
		return reason.OtherNames.With(min(nameA, nameB), max(nameA, nameB))
	}
	if word := max(subjectInURL(p.a, p.b), subjectInURL(p.b, p.a)); word != "" {
		return reason.OtherSubject.With(word)
	}
	return ""
}

func hasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

// isNoWord reports whether a part of a name is a number or a symbol.
func isNoWord(word string) bool { return !strings.ContainsFunc(word, unicode.IsLetter) }

func (p *pair) isShort() bool { return min(len(p.a.terms), len(p.b.terms)) < longText }

// isQuoted reports whether a name is a phrase of the other page's prose or title. It then names nothing that
// the other page does not say.
func (c *Checker) isQuoted(name string, other side) bool {
	const shortest = 6 // words; a shorter phrase may be a mention of the page that has this name
	quote := c.profileOf([]document.Block{{Text: name}})
	if len(quote.terms) < shortest {
		return false
	}
	prose := slices.DeleteFunc(slices.Clone(other.blocks), func(b document.Block) bool {
		return b.Link || b.Kind == document.Heading || b.Text == other.doc.Headline
	})
	prose = append(prose, document.Block{Text: other.doc.Title})
	covered := cover(quote, c.profileOf(prose), shortestRun)
	return 4*count(covered) >= 3*len(covered)
}

// isRetitled reports whether one long text stands under a whole new headline.
func (c *Checker) isRetitled(p *pair, nameA, nameB string) bool {
	if p.oneTemplate {
		nameA, nameB = withoutSharedParts(nameA, nameB), withoutSharedParts(nameB, nameA)
	}
	termsA, termsB := c.Analyzer.AppendTerms(nil, nameA), c.Analyzer.AppendTerms(nil, nameB)
	shareAWord := slices.ContainsFunc(termsA, func(a *textproc.Term) bool {
		return !a.Stop && slices.ContainsFunc(termsB, func(b *textproc.Term) bool { return a.Hash == b.Hash })
	})
	switch {
	case shareAWord, max(len(termsA), len(termsB)) < headline:
		return false
	case identifier.MatchString(nameA), identifier.MatchString(nameB):
		return false
	case p.oneTemplate && p.a.ownProse(p.b) > 0 && p.b.ownProse(p.a) > 0: // two short texts in one long frame
		return false
	}
	return min(p.a.prose(), p.b.prose()) >= longText
}

// prose counts the words in paragraphs, as against lists and tables.
func (s side) prose() (words int) {
	for i, b := range s.blocks {
		if n := len(s.block(i)); n >= sentence && !b.Link && b.Kind == document.Paragraph {
			words += n
		}
	}
	return words
}

func withoutSharedParts(title, other string) string {
	return strings.Join(less(titleSeparator.Split(title, -1), titleSeparator.Split(other, -1)), " ")
}

// dwellsOn reports whether a page's text is about one of its name's words, and the other's is not.
// The headline alone accounts for one use.
func (c *Checker) dwellsOn(words []string, s, other side) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(c.Analyzer.AppendTerms(nil, word), func(t *textproc.Term) bool { return usesMore(t, s, other, 2) })
	})
}

// usesMore reports whether a page's text has a word twice as often as the other's, and some times more.
func usesMore(t *textproc.Term, s, other side, more int32) bool {
	return !t.Stop && s.words().counts.at(t.Hash).n >= 2*other.words().counts.at(t.Hash).n+more
}
