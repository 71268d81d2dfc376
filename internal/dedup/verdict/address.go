package verdict

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// What two pages' URLs say of their subjects.

var urlWord = regexp.MustCompile(`\pL+|\d+(?:\.\d+)*`)

// setsURLsApart reports whether a word that only one name has is in that page's path alone.
func (p *pair) setsURLsApart(d difference) bool {
	pathA, pathB := wordsOf(urlWord, readablePath(p.a.url)), wordsOf(urlWord, readablePath(p.b.url))
	inPath := func(words, path []string) bool {
		parts := wordsOf(urlWord, strings.Join(words, " "))
		return slices.ContainsFunc(parts, func(part string) bool { return len(part) > 1 && slices.Contains(path, part) })
	}
	return inPath(d.onlyA, less(pathA, pathB)) || inPath(d.onlyB, less(pathB, pathA))
}

// subjectInURL returns a word that a page's text is about and that its last path segment spells, as
// classwx_size_event spells wxSizeEvent, when neither holds for the other page. Else it returns "".
func subjectInURL(s, other side) string {
	const shortest = 3 // bytes; shorter words come about by chance in ids
	ours, theirs := lastSegment(s.url), lastSegment(other.url)
	if ours == theirs {
		return ""
	}
	for _, t := range s.terms {
		start := strings.TrimSuffix(t.Stem, "i") // stemming turns a final y into i
		if len(start) < shortest || !strings.Contains(ours, start) || strings.Contains(theirs, start) || slices.Contains(viewWords, t.Stem) {
			continue
		}
		// A page may well mention its own id once.
		if usesMore(t, s, other, 2) || !isNumber(t.Stem) && usesMore(t, s, other, 1) {
			return t.Stem
		}
	}
	return ""
}

func readablePath(address string) string {
	path := weburl.Path(address)
	if plain, err := url.PathUnescape(path); err == nil {
		return plain
	}
	return path
}

// lastSegment returns the letters and digits of the last name in a URL's path, and of its query.
func lastSegment(address string) string {
	path, query, _ := strings.Cut(readablePath(address), "?")
	path = strings.TrimSuffix(path, "/")
	name := path[strings.LastIndexByte(path, '/')+1:]
	return strings.ReplaceAll(strings.Join(wordsOf(urlWord, name+query), ""), ".", "")
}
