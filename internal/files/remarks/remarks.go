// Package remarks says each kind of remark on many records once, with a count.
package remarks

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
)

const (
	maxKindsOfRemark = 100 // bounds the memory that remarks take
	placesShown      = 5   // enough to see what the records have in common
)

// Gatherer holds remarks until [Gatherer.Say].
type Gatherer struct {
	Log    *slog.Logger
	Of     string         // what the places are, if not records
	kinds  []*likeRemarks // in the order of their first records
	byKind map[string]*likeRemarks
}

// likeRemarks are remarks that differ only in their particulars.
type likeRemarks struct {
	level  slog.Level
	first  string // with its place
	count  int
	places []string // of the next few
}

// particulars matches what varies between records with one fault: URLs, quotations and numbers.
var particulars = regexp.MustCompile(`\b[a-z]+:[^\s"]+|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\[^']*|\\')'|\d+`)

// Add takes a remark on the record at a place.
func (r *Gatherer) Add(level slog.Level, place, text string) {
	kind := particulars.ReplaceAllString(text, "*")
	if like := r.byKind[kind]; like != nil {
		like.count++
		if like.count <= placesShown {
			like.places = append(like.places, place)
		}
		return
	}
	if len(r.kinds) == maxKindsOfRemark {
		r.Say()
	}
	if r.byKind == nil {
		r.byKind = map[string]*likeRemarks{}
	}
	r.byKind[kind] = &likeRemarks{level: level, first: strings.TrimPrefix(place+": "+text, ": "), count: 1}
	r.kinds = append(r.kinds, r.byKind[kind])
}

// Say logs what has been gathered, and forgets it.
func (r *Gatherer) Say() {
	for _, like := range r.kinds {
		r.Log.Log(context.Background(), like.level, like.describe(cmp.Or(r.Of, "records")))
	}
	r.kinds = nil
	r.byKind = nil
}

func (l *likeRemarks) describe(things string) string {
	if l.count == 1 {
		return l.first
	}
	others := strings.Join(l.places, ", ")
	if l.count > placesShown {
		others += ", …"
	}
	return fmt.Sprintf("%s (%d %s like this: also %s)", l.first, l.count, things, others)
}
