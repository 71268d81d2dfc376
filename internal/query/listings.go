package query

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// URL is a known URL and its outcome.
type URL struct {
	URL     string `json:"url"`
	State   string `json:"state"`
	Reason  string `json:"reason"`
	Status  int    `json:"status"`
	Depth   int    `json:"depth"`
	FoundOn string `json:"found_on"`
	Target  string `json:"target"`
}

func urlOf(l *store.Listed) URL {
	why := cmp.Or(l.Reason, l.Paused).String()
	if l.State == model.Redirect {
		why = "redirects to " + l.Target
	}
	return URL{URL: l.URL.URL, State: string(l.State), Reason: why, Status: l.Status, Depth: l.Depth, FoundOn: l.Source, Target: l.Target}
}

// AllURLs yields the URLs in a state or, with "", all of them. The caller must not use the view
// meanwhile.
func (v View) AllURLs(state model.State) iter.Seq[URL] {
	return func(yield func(URL) bool) {
		v.Reports.URLs(state)(func(l *store.Listed) bool { return yield(urlOf(l)) })
	}
}

// Duplicate is a line of the duplicate log.
type Duplicate struct {
	URL          string  `json:"url"`
	DuplicateOf  string  `json:"duplicate_of"`
	Method       string  `json:"method"`
	Similarity   float64 `json:"similarity"`
	Jaccard      float64 `json:"jaccard"`
	FuzzyHamming float64 `json:"fuzzy_hamming"`
}

func duplicateOf(p *model.Page) Duplicate {
	return Duplicate{
		URL:          p.URL,
		DuplicateOf:  p.OtherURL,
		Method:       p.Method,
		Similarity:   score(p.Similarity),
		Jaccard:      score(p.Jaccard),
		FuzzyHamming: score(p.FuzzyHamming),
	}
}

// Filter selects duplicates. Its zero value selects all.
type Filter struct {
	Host, Method string
	Least, Most  float64 // similarity; a Most of 0 is no limit
}

func (f Filter) takes(p *model.Page) bool { return f.Takes(p.URL, p.Method, p.Similarity) }

// Takes reports whether the filter selects a page with this verdict.
func (f Filter) Takes(url, method string, similarity float64) bool {
	if f.Host != "" && !onSite(url, f.Host) {
		return false
	}
	if f.Method != "" && f.Method != method {
		return false
	}
	similarity = score(similarity)
	return similarity >= f.Least && (f.Most == 0 || similarity <= f.Most)
}

// onSite reports whether a URL is on a host or below it. The site may have a port and a path.
func onSite(url, site string) bool {
	if _, rest, ok := strings.Cut(site, "://"); ok {
		site = rest
	}
	name, path, _ := strings.Cut(site, "/")
	// The leading dots keep "example.org" from matching "badexample.org".
	suffix := "." + strings.ToLower(name)
	host := weburl.Host(url)
	onHost := strings.HasSuffix("."+host, suffix) || strings.HasSuffix("."+weburl.Hostname(host), suffix)
	return onHost && strings.HasPrefix(weburl.Path(url), "/"+path)
}

// Duplicates yields the duplicate log, by URL.
func (v View) Duplicates(f Filter) iter.Seq[Duplicate] {
	return func(yield func(Duplicate) bool) {
		v.tx.Pages.Each(func(p *model.Page) bool { return !f.takes(p) || yield(duplicateOf(p)) }, model.Duplicate)
	}
}

// Group is a kept page with its copies.
type Group struct {
	URL        string   `json:"url"`
	Title      string   `json:"title"`
	Copies     int      `json:"copies"`
	Duplicates []string `json:"duplicates"`
}

// Groups gathers the copies that the filter takes by their kept pages, the largest group first.
func (f Filter) Groups(copies []*store.Copy) [][]*store.Copy {
	members := map[int64][]*store.Copy{}
	for _, c := range copies {
		if f.Takes(c.URL, c.Method, c.Similarity) {
			members[c.Other] = append(members[c.Other], c)
		}
	}
	return slices.SortedFunc(maps.Values(members), func(a, b []*store.Copy) int {
		return cmp.Or(len(b)-len(a), cmp.Compare(a[0].Original, b[0].Original), cmp.Compare(a[0].URL, b[0].URL))
	})
}

// AllGroups yields the pages that have copies which a filter takes, those with most first.
func (v View) AllGroups(f Filter) iter.Seq[Group] {
	return func(yield func(Group) bool) {
		for _, copies := range f.Groups(v.Verdicts.AllCopies()) {
			g := Group{URL: copies[0].Original, Copies: len(copies)}
			for _, c := range copies {
				g.Duplicates = append(g.Duplicates, c.URL)
			}
			for _, kept := range v.tx.Pages.Get(copies[0].Other) {
				g.Title = kept.Title
			}
			if !yield(g) {
				return
			}
		}
	}
}

// WithReason returns one screen of the URLs in a state whose reason reads as given, and how many there are.
func (v View) WithReason(state model.State, words string, offset, limit int) (some []*store.Listed, total int) {
	for _, tally := range v.Reports.Reasons(math.MaxInt32) {
		if tally.State == state && tally.Reason.String() == words {
			return v.Reports.WithReason(state, tally.Reason, offset, limit), tally.N
		}
	}
	return nil, 0
}

// InState returns one screen of the URLs in a state, in the order in which they were found.
func (v View) InState(state model.State, offset, limit int) (some []URL) {
	for _, l := range v.Reports.InState(state, offset, limit) {
		some = append(some, urlOf(l))
	}
	return some
}

// LookAlike is a kept page that passes the gates with another, and is about something else.
type LookAlike struct {
	URL        string  `json:"url"`
	Resembles  string  `json:"resembles"`
	Similarity float64 `json:"similarity"`
	Reason     string  `json:"reason"`
}

// LookAlikes yields the look-alikes, by URL.
func (v View) LookAlikes(f Filter) iter.Seq[LookAlike] {
	return func(yield func(LookAlike) bool) {
		for p := range v.LookAlikePages() {
			row := LookAlike{URL: p.URL, Resembles: p.OtherURL, Similarity: score(p.Similarity), Reason: p.Reason.String()}
			if f.takes(p) && !yield(row) {
				return
			}
		}
	}
}

// LookAlikePages yields their pages, each with a verdict that names the other.
func (v View) LookAlikePages() iter.Seq[*model.Page] {
	const chunk = 500
	return func(yield func(*model.Page) bool) {
		for ids := range slices.Chunk(v.Verdicts.LookAlikes(), chunk) {
			for _, p := range v.tx.Pages.Get(ids...) {
				v.mirrorLookAlike(p)
				if !yield(p) {
					return
				}
			}
		}
	}
}

// mirrorLookAlike gives the first page of a family the verdict that is stored with a later one.
func (v View) mirrorLookAlike(p *model.Page) {
	if p.Duplicate || p.LookAlike {
		return
	}
	for _, later := range v.Verdicts.Resembling(p.ID, 1) {
		p.Verdict = later.Verdict
		p.Other = later.ID
		p.OtherURL = later.URL
	}
}
