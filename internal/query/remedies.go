package query

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

const (
	// fewCopies can be named one by one.
	fewCopies = 3
	// maxTrials bounds the lines that are held against every stored URL. The commonest causes come first.
	maxTrials = 300
)

// afterOrigin starts a regular expression at the path of a URL.
const afterOrigin = `^[^/]*//[^/]*`

// withCapitals matches a URL with a capital letter in its path. Those of an escape do not count.
const withCapitals = "re:" + afterOrigin + `/([^?%]|%..)*[A-Z]`

// remedy is items for a key of the scope, with the stored copies and kept pages that they would have left out.
type remedy struct {
	key          string
	items        []string
	stops, costs int
}

// trial holds remedies against the store.
type trial struct {
	copies []*store.Copy
	kept   []string
	tried  int
}

// bestRemedy returns the line that costs the fewest kept pages, the most general among equals. It
// returns none that would cost as many as it stops.
func (t *trial) bestRemedy(d difference, members []*store.Copy) (best remedy, ok bool) {
	members = slices.DeleteFunc(slices.Clone(members), func(c *store.Copy) bool { return !c.IsCrawled })
	if len(members) == 0 {
		return remedy{}, false
	}
	var remedies []remedy
	if t.tried < maxTrials && (len(members) > 1 || d.kind != otherPath) {
		remedies = t.generalRemedies(d, members)
	}
	if len(members) <= fewCopies {
		remedies = append(remedies, naming(members))
	}
	remedies = slices.DeleteFunc(remedies, func(r remedy) bool { return r.costs >= r.stops })
	if len(remedies) == 0 {
		return remedy{}, false
	}
	return slices.MinFunc(remedies, func(a, b remedy) int { return cmp.Compare(a.costs, b.costs) }), true
}

func (t *trial) generalRemedies(d difference, members []*store.Copy) (remedies []remedy) {
	var patterns []string
	origin := weburl.Origin(members[0].URL)
	switch {
	case d.shape != shape{}:
		patterns = []string{d.shape.patternFor(members)}
	case d.kind == parameter:
		return []remedy{t.ignoring(strings.Split(strings.ReplaceAll(d.pattern[1:], "=*", ""), "&"))}
	case d.kind == otherOrigin:
		patterns = []string{origin + "/", sharedDirectory(members)}
	case d.kind == letterCase && len(members) > fewCopies:
		patterns = []string{sharedDirectory(members), withCapitals}
	case d.kind == extraPart, d.kind == otherPath:
		start := sharedDirectory(members)
		patterns = []string{
			d.pattern + "/", d.pattern + "?", "*" + d.pattern + "$", "*" + d.pattern + "/",
			start, start + "*" + d.pattern + "$", "*" + d.pattern,
		}
	}
	for _, pattern := range patterns {
		if r, fits := t.excluding(pattern, members); fits {
			remedies = append(remedies, r)
			if r.costs == 0 {
				break
			}
		}
	}
	return remedies
}

// sharedDirectory returns the longest directory that holds all of some URLs, which are in order, or "".
func sharedDirectory(members []*store.Copy) string {
	first, last := members[0].URL, members[len(members)-1].URL
	for directory := weburl.Directory(first); len(directory) > len(weburl.Origin(first)); directory = weburl.Directory(directory[:len(directory)-1]) {
		if strings.HasPrefix(last, directory) {
			return directory
		}
	}
	return ""
}

// excluding tries a pattern, if it is valid and matches all copies of the cause.
func (t *trial) excluding(pattern string, members []*store.Copy) (r remedy, fits bool) {
	part := "" // Looking for a plain part of the pattern first is many times faster.
	if !strings.HasPrefix(pattern, "re:") {
		pattern = weburl.Readable(pattern)
		parts := strings.FieldsFunc(weburl.Escape(weburl.Path(pattern)), func(r rune) bool { return strings.ContainsRune("*$?.", r) })
		part = slices.MaxFunc(append(parts, ""), func(a, b string) int { return len(a) - len(b) })
	}
	compiled, err := weburl.Compile(pattern)
	if err != nil || slices.ContainsFunc(members, func(c *store.Copy) bool { return compiled.Index(c.URL) < 0 }) {
		return remedy{}, false
	}
	r = t.count(func(url string) bool { return strings.Contains(url, part) && compiled.Index(url) >= 0 })
	r.key, r.items = excludeKey, []string{pattern}
	return r, true
}

func (t *trial) ignoring(names []string) remedy {
	isIgnored := func(name string) bool {
		return slices.ContainsFunc(names, func(ignored string) bool { return strings.EqualFold(ignored, name) })
	}
	r := t.count(func(url string) bool {
		return strings.Contains(url, "?") && weburl.WithoutParams(url, isIgnored) != url
	})
	r.key, r.items = ignoreParamsKey, names
	return r
}

// naming excludes exactly these copies, so it needs no trial.
func naming(members []*store.Copy) remedy {
	var patterns []string
	for _, c := range members {
		patterns = append(patterns, "re:^"+regexp.QuoteMeta(c.URL)+"$")
		// A plain pattern matches any port, and its query may start at any parameter.
		if !strings.ContainsAny(c.URL, `*?\`) {
			patterns[len(patterns)-1] = weburl.Readable(c.URL) + "$"
		}
	}
	return remedy{key: excludeKey, items: patterns, stops: len(members)}
}

func (t *trial) count(matches func(url string) bool) (r remedy) {
	t.tried++
	for _, c := range t.copies {
		if c.IsCrawled && matches(c.URL) {
			r.stops++
		}
	}
	for _, url := range t.kept {
		if matches(url) {
			r.costs++
		}
	}
	return r
}
