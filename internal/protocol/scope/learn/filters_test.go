package learn

import (
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/reason"
)

func TestChoices(t *testing.T) {
	for query, want := range map[string]string{
		"":                   "",
		"?q=&state=open":     "state=open",
		"?labels=1%2C2,3":    "labels=1 labels=2 labels=3",
		"?tag=a&tag=b&print": "tag=a tag=b print=",
	} {
		if got := strings.Join(Choices("http://h/list"+query), " "); got != want {
			t.Errorf("%s: got %q", query, got)
		}
	}
}

func TestAFilterThatProvesWrongNeedsTwiceTheEvidence(t *testing.T) {
	const from, to = "http://h/list?state=open", "http://h/list?state=open&sort=old"
	var h Host
	for _, want := range []int{idleSteps, 2 * idleSteps} {
		steps := 0
		for ; h.OnlyFilters(from, to) == "" && steps < 100; steps++ {
			h.ObserveStep(from, to, false, true)
		}
		if why := h.OnlyFilters(from, to+"&kind=pull"); why != "" {
			t.Errorf("a step with an unknown parameter: got %q", why)
		}
		revoked := h.ObserveStep(from, to, true, true)
		if steps != want || !slices.Equal(revoked, []reason.Reason{reason.FilterParam.With("sort")}) {
			t.Errorf("learned after %d steps, not %d, and revoked %q", steps, want, revoked)
		}
	}
}

func TestFamilies(t *testing.T) {
	for path, want := range map[string]string{
		"/src/commit/9ca3a2f/docs/a.md": "/src/commit/*",
		"/src/branch/main/docs/a.md":    "/src/branch/main/docs/**",
		"/issues/7":                     "/issues/*",
		"/issues?page=2":                "/issues?",
	} {
		if got := familyOf("http://h" + path); got != want {
			t.Errorf("%s: got %s", path, got)
		}
	}
}
