package query

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/store/spelling"
	"github.com/thresh/thresh/textproc"
)

// ErrQuery is returned for a query that cannot be searched for.
var ErrQuery = errors.New("a query needs between 1 and 100 words or phrases that a page must have")

const maxPhrases, maxWords = 100, 1000

// question is a parsed query.
type question struct {
	all             [][]phrase // a page must have one of each group
	none            []phrase
	sites, notSites []string
}

// phrase is words that stand together: in quotes, or with no space between them.
type phrase struct {
	words    []*textproc.Term
	isQuoted bool
	isPrefix bool // its last word is cut short
}

var clause = regexp.MustCompile(`(-?)(?:["“”„]([^"“”]*)["“”]?|([^\s"“”]+))`)

// parse reads words, prefixes*, "phrases", -exclusions, OR and site:. Only stems reach the store, so
// no query text can be taken for its syntax.
func (v View) parse(text string) (question, error) {
	var q question
	var phrases, words int
	afterOr := false
	for _, match := range clause.FindAllStringSubmatch(text, -1) {
		whole, minus, quoted, bare := match[0], match[1], match[2], match[3]
		if whole == "OR" || whole == "AND" {
			afterOr = whole == "OR" && len(q.all) > 0
			continue
		}
		p := phrase{isQuoted: quoted != ""}
		for _, token := range v.analyzer().Tokens(quoted + bare) {
			p.words = append(p.words, token.Term)
			p.isPrefix = strings.HasPrefix((quoted + bare)[token.End:], "*")
		}
		negated := minus != ""
		site, isSite := strings.CutPrefix(bare, "site:")
		switch {
		case isSite && negated:
			q.notSites = append(q.notSites, site)
		case isSite:
			q.sites = append(q.sites, site)
		case len(p.words) == 0: // Punctuation alone asks for nothing.
		case negated:
			q.none = append(q.none, p)
		case afterOr:
			last := len(q.all) - 1
			q.all[last] = append(q.all[last], p)
		default:
			q.all = append(q.all, []phrase{p})
		}
		afterOr = false
		phrases++
		words += len(p.words)
	}
	if len(q.all) == 0 || phrases > maxPhrases || words > maxWords {
		return question{}, ErrQuery
	}
	return q, nil
}

func (q question) allows(url string) bool {
	on := func(site string) bool { return onSite(url, site) }
	if slices.ContainsFunc(q.notSites, on) {
		return false
	}
	return len(q.sites) == 0 || slices.ContainsFunc(q.sites, on)
}

// spelled returns what the index is asked for the pages of one language.
func (q question) spelled(speller *spelling.Speller) store.Query {
	spell := func(phrases []phrase) (spelled []string) {
		for _, p := range phrases {
			if p.isPrefix {
				spelled = append(spelled, speller.Prefixes(p.words...)...)
			} else {
				spelled = append(spelled, speller.Phrase(p.words...))
			}
		}
		return spelled
	}
	query := store.Query{None: spell(q.none)}
	for _, group := range q.all {
		query.All = append(query.All, spell(group))
	}
	return query
}

// keywords returns the groups that count when no page has them all. Stop words do not.
func (v View) keywords(q question) (groups [][]phrase) {
	var words []*textproc.Term
	for _, p := range slices.Concat(q.all...) {
		words = append(words, p.words...)
	}
	isStop := spelling.StopWordsOf(words, v.tx.Index.Stemmers())
	for _, group := range q.all {
		p := group[0]
		if len(group) > 1 || p.isQuoted || p.isPrefix {
			groups = append(groups, group)
			continue
		}
		for _, piece := range v.pieces(p.words) {
			for len(piece) > 0 && isStop[piece[0].Word] { // as in l'eau
				piece = piece[1:]
			}
			for len(piece) > 0 && isStop[piece[len(piece)-1].Word] {
				piece = piece[:len(piece)-1]
			}
			if len(piece) > 0 {
				groups = append(groups, []phrase{{words: piece}})
			}
		}
	}
	return groups[:min(len(groups), maxPhrases)]
}

// pieces cuts what was typed without a space into what may be words. Where the script does not show
// them, each two syllables are taken for one.
func (v View) pieces(words []*textproc.Term) (pieces [][]*textproc.Term) {
	var runs [][]string // of syllables, or of other parts
	isSyllable := func(part string) bool { return strings.ContainsFunc(part, spelling.IsSyllable) }
	for _, t := range words {
		for _, part := range spelling.Parts(t.Word) {
			if len(runs) == 0 || isSyllable(part) != isSyllable(runs[len(runs)-1][0]) {
				runs = append(runs, nil)
			}
			runs[len(runs)-1] = append(runs[len(runs)-1], part)
		}
	}
	if len(runs) == 1 && !isSyllable(runs[0][0]) {
		return [][]*textproc.Term{words}
	}
	for _, run := range runs {
		size := len(run)
		if isSyllable(run[0]) {
			size = min(size, 2)
		}
		for i := 0; i+size <= len(run); i++ {
			pieces = append(pieces, v.analyzer().AppendTerms(nil, strings.Join(run[i:i+size], " ")))
		}
	}
	return pieces
}
