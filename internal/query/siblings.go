package query

// A shop shows /products/hat also as /collections/summer/products/hat and /collections/sale/products/hat.
// By what their paths add, these copies have two causes, and with 500 collections they have 500. Such
// siblings are merged by the shapes that their paths have in common:
//
//	/collections/             no: the kept page /collections/sale has it too
//	*/hat$                    no: so has /products/hat
//	/*/products/              yes
//	/collections/*/products/  yes, and of two that take the same copies it is the one that says more
//
// Nothing is assumed of what a segment holds: the kept pages alone decide how wide a shape may be.

import (
	"cmp"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// deepestStart is how many directories a shape spells out at most. It bounds the shapes of a long path.
const deepestStart = 5

// shape is the paths that start with a directory, and have a whole segment somewhere after it. Either
// may be empty. It is in lower case, and is held against a [markedPath] in lower case.
type shape struct{ start, segment string }

// markedPath returns a URL's path, ended as a pattern ends it: by "?" if a query follows, or else by "$".
func markedPath(url string) string {
	if path, _, hasQuery := strings.Cut(weburl.Path(url), "?"); hasQuery {
		return path + "?"
	}
	return weburl.Path(url) + "$"
}

// lowerPath returns the marked path with its ASCII letters in lower case, so each byte keeps its place.
func lowerPath(url string) string {
	path := []byte(markedPath(url))
	for i, c := range path {
		if 'A' <= c && c <= 'Z' {
			path[i] += 'a' - 'A'
		}
	}
	return string(path)
}

// shapesOf yields the shapes that a URL has, some more than once.
func shapesOf(url string) iter.Seq[shape] {
	path := lowerPath(url)
	var ends []int // of each segment, after the slash or mark that closes it
	for i := range len(path) {
		if path[i] == '/' || i == len(path)-1 {
			ends = append(ends, i+1)
		}
	}
	return func(yield func(shape) bool) {
		for depth := range min(len(ends), deepestStart+2) {
			start := ""
			if depth > 0 {
				start = path[:ends[depth-1]]
			}
			if depth > 1 && !yield(shape{start: start}) {
				return
			}
			for i := depth + 1; i < len(ends); i++ {
				segment := path[ends[i-1]-1 : ends[i]]
				if len(segment) > len("/$") && !yield(shape{start, segment}) {
					return
				}
			}
		}
	}
}

// spelledIn returns the shape in the letter case of a URL that has it.
func (s shape) spelledIn(url string) shape {
	path := markedPath(url)
	at := len(s.start) + strings.Index(lowerPath(url)[len(s.start):], s.segment)
	return shape{path[:len(s.start)], path[at : at+len(s.segment)]}
}

// glob writes the shape as a pattern of scope.exclude.
func (s shape) glob() string {
	if s.segment == "" {
		return s.start
	}
	return s.start + "*" + s.segment
}

// spelledInAll returns the shape as some copies spell it, if they agree, or else in lower case.
func (s shape) spelledInAll(copies []*store.Copy) (spelled shape, agree bool) {
	first := s.spelledIn(copies[0].URL)
	for _, c := range copies {
		if s.spelledIn(c.URL) != first {
			return s, false
		}
	}
	return first, true
}

// patternFor returns a pattern that matches copies of this shape, however they spell it.
func (s shape) patternFor(copies []*store.Copy) string {
	if spelled, agree := s.spelledInAll(copies); agree {
		return spelled.glob()
	}
	glob, isAnchored := strings.CutSuffix(s.glob(), "$")
	pattern := "re:(?i)" + afterOrigin + strings.ReplaceAll(regexp.QuoteMeta(glob), `\*`, ".*")
	if isAnchored {
		pattern += "$"
	}
	return pattern
}

// sharedShapes returns the shapes that all of some copies have.
func sharedShapes(copies []*store.Copy) []shape {
	shapes := slices.Collect(shapesOf(copies[0].URL))
	for _, c := range copies[1:] {
		own := slices.Collect(shapesOf(c.URL))
		shapes = slices.DeleteFunc(shapes, func(s shape) bool { return !slices.Contains(own, s) })
	}
	return shapes
}

// family is the differences whose copies all have one shape.
type family struct {
	siblings []difference
	copies   int
}

// families returns those with more than one member, by their shapes, if no kept page has that shape.
func families(members map[difference][]*store.Copy, kept []string) map[shape]family {
	found := map[shape]family{}
	for d, copies := range members {
		if d.kind != extraPart && d.kind != otherPath {
			continue
		}
		for _, s := range sharedShapes(copies) {
			if f := found[s]; len(f.siblings) == 0 || f.siblings[len(f.siblings)-1] != d {
				found[s] = family{siblings: append(f.siblings, d), copies: f.copies + len(copies)}
			}
		}
	}
	maps.DeleteFunc(found, func(_ shape, f family) bool { return len(f.siblings) < 2 })
	for i := 0; i < len(kept) && len(found) > 0; i++ {
		for s := range shapesOf(kept[i]) {
			delete(found, s)
		}
	}
	return found
}

// mergeSiblings replaces each family of differences by one. The shapes with most copies choose first.
func mergeSiblings(members map[difference][]*store.Copy, kept []string) {
	found := families(members, kept)
	widestFirst := slices.SortedFunc(maps.Keys(found), func(a, b shape) int {
		return cmp.Or(found[b].copies-found[a].copies, len(b.start+b.segment)-len(a.start+a.segment), len(b.start)-len(a.start),
			cmp.Compare(a.glob(), b.glob()))
	})
	for _, s := range widestFirst {
		siblings := slices.DeleteFunc(found[s].siblings, func(d difference) bool { return members[d] == nil })
		if len(siblings) < 2 {
			continue
		}
		kind := extraPart
		var copies []*store.Copy
		for _, d := range siblings {
			if d.kind != extraPart {
				kind = otherPath
			}
			copies = append(copies, members[d]...)
			delete(members, d)
		}
		slices.SortFunc(copies, func(a, b *store.Copy) int { return cmp.Compare(a.URL, b.URL) })
		spelled, _ := s.spelledInAll(copies)
		members[difference{kind: kind, pattern: strings.TrimSuffix(spelled.glob(), "$"), shape: s}] = copies
	}
}
