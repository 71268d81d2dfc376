package learn

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/reason"
)

func TestShapes(t *testing.T) {
	for path, want := range map[string]reason.Reason{
		"/docs/more/more/more/more/":    reason.RepeatedSegment.With("more"),
		"/docs/more/more/more/":         "",
		"/01/01/01/01/a":                "",
		"/a?next=/a/bcd/bcd/bcd/bcd":    "",
		"/" + strings.Repeat("x", 2048): reason.LongURL.With("2048"),
	} {
		if got := Shape("http://h" + path); got != want {
			t.Errorf("%.40s: got %q", path, got)
		}
	}
}

func TestPatterns(t *testing.T) {
	for path, want := range map[string]string{
		"/events/2030-01/day_7.html": "/events/*-*/day_*.html /events/*-*/**",
		"/cal?y=1&m=2":               "/cal?m=*&y=*",
	} {
		if got := strings.Join(patternsOf("http://h"+path), " "); got != want {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func day(n int) string { return fmt.Sprint("http://h/cal/", n) }

func TestATrapIsSampledAndCanBeRevoked(t *testing.T) {
	var h Host
	for n := range trapRun {
		h.Observe(Outcome{URL: day(n), Original: day(0)})
	}
	if h.Trapped(day(99), false) != "" {
		t.Error("a link on a kept page was skipped")
	}
	var samples []int
	for n := 1; n <= 20; n++ {
		if h.Trapped(day(100+n), true) == "" {
			samples = append(samples, n)
		}
	}
	revoked := h.Observe(Outcome{URL: day(104), Kept: true})
	if !slices.Equal(samples, []int{4, 8, 16}) || !slices.Equal(revoked, []reason.Reason{reason.TrapPattern.With("/cal/*")}) {
		t.Errorf("sampled %v, revoked %q", samples, revoked)
	}
}

func TestAMirrorIsNoTrap(t *testing.T) {
	var h Host
	for n := range 2 * longTrapRun {
		h.Observe(Outcome{URL: day(n), Original: fmt.Sprint("http://h/original/", n)})
	}
	if why := h.Trapped(day(9999), true); why != "" {
		t.Errorf("got %q", why)
	}
}

func TestParameters(t *testing.T) {
	for name, c := range map[string]struct {
		values, pages int
		want          []Rule
	}{
		"ever new values":  {40, 5, []Rule{{reason.UselessParam.With("v"), true}}},
		"recurring values": {3, 5, []Rule{{reason.SuggestedParam.With("v", "40"), false}}},
		"of one page":      {40, 1, nil},
	} {
		var h Host
		for n := range 40 {
			page := fmt.Sprint("http://h/p", n%c.pages)
			h.Observe(Outcome{URL: fmt.Sprint(page, "?v=", n%c.values), Original: page})
		}
		memory, _ := json.Marshal(map[string]Host{"steer": h})
		if got := FromMemory(string(memory)).Rules(); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestOnlyAKeptPageEndsARuleOnNoIndexPages(t *testing.T) {
	for name, c := range map[string]struct {
		then Outcome
		want reason.Reason
	}{
		"a copy":        {Outcome{URL: "http://h/w?id=1&do=", Original: "http://h/w?id=1"}, reason.NoIndexPattern.With("/w?do=*&id=*")},
		"a kept page":   {Outcome{URL: "http://h/w?id=1&do=show", Kept: true}, ""},
		"a page led to": {Outcome{URL: "http://h/w?id=77", Kept: true, LedFrom: "http://h/w?id=1&do=index"}, ""},
	} {
		var h Host
		for n := range noIndexRun {
			h.ObserveNoIndex(fmt.Sprint("http://h/w?do=edit&id=", n))
		}
		h.Observe(c.then)
		if got := h.OnlyNoIndex("http://h/w?id=99&do=edit", false); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
