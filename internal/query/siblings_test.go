package query

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/store"
)

func TestSiblingsAreMerged(t *testing.T) {
	// Each copy is one of /products/hat, which is kept. A result is a pattern with the copies that it stops.
	for _, c := range []struct{ copies, kept, want string }{
		{"/collections/sale/products/hat /collections/gifts/products/hat", "/collections/sale", "/collections/*/products/ 2"},
		{"/share-link/9f3a /share-link/C0FFEE /share-link/dead?x=1", "", "/share-link/ 3"},
		{"/en-gb/products/hat /de/products/hat /collections/sale/products/hat", "/de/about", "/*/products/ 3"},
		{"/Share/a /Share/b", "", "/Share/ 2"},
		{"/Share/a /SHARE/b /share/c", "", "re:(?i)^[^/]*//[^/]*/share/ 3"},
		{"/products/hat/Print /products/hat/print", "", "re:(?i)^[^/]*//[^/]*/products/.*/print$ 2"},
		{"/old/a/x /old/a/y /old/b/x", "", "/old/ 3"},
		{"/old/a/x /old/a/y /old/b/z", "/OLD/b/own", "/old/a/ 2, http://h/old/b/z$ 1"},
		{"/a /b", "", "http://h/a$ 1, http://h/b$ 1"},
		{"/%E6%97%A7/a /%E6%97%A7/b", "", "/旧/ 2"},
		{"/go?to=1 /go?to=2", "", "/go? 2"},
		{"/v1/hat /v2/hat", "", "/v*/ 2"},
		{"/products/hat?Ref=1 /products/hat?ref=2", "", "Ref 2"},
		{"/Products/hat /products/Hat /PRODUCTS/hat /products/HAT", "/caf%C3%A9 /a?Q=1", withCapitals + " 4"},
	} {
		trial := &trial{kept: []string{"http://h/products/hat"}}
		for path := range strings.FieldsSeq(c.kept) {
			trial.kept = append(trial.kept, "http://h"+path)
		}
		for path := range strings.FieldsSeq(c.copies) {
			trial.copies = append(trial.copies, &store.Copy{URL: "http://h" + path, Original: trial.kept[0], IsCrawled: true})
		}
		members := byDifference(trial.copies, Filter{})
		mergeSiblings(members, trial.kept)
		var got []string
		for d, copies := range members {
			r, _ := trial.bestRemedy(d, copies)
			got = append(got, fmt.Sprint(strings.Join(r.items, " "), " ", r.stops))
			if r.costs > 0 {
				t.Errorf("%s: %v costs %d kept pages", c.copies, r.items, r.costs)
			}
		}
		slices.Sort(got)
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", c.copies, got, c.want)
		}
	}
}

func TestGroupsAreOrderedByWhatTheFilterTakes(t *testing.T) {
	copies := []*store.Copy{
		{Other: 1, Original: "a", Similarity: 1}, {Other: 1, Original: "a", Similarity: 1}, {Other: 1, Original: "a", Similarity: 0.9},
		{Other: 2, Original: "b", Similarity: 0.9}, {Other: 2, Original: "b", Similarity: 0.9},
	}
	for filter, want := range map[Filter]string{{}: "a3 b2 ", {Most: 0.95}: "b2 a1 "} {
		got := ""
		for _, g := range filter.Groups(copies) {
			got += fmt.Sprint(g[0].Original, len(g), " ")
		}
		if got != want {
			t.Errorf("%v: got %q, want %q", filter, got, want)
		}
	}
}
