package query

import (
	"testing"

	"github.com/thresh/thresh/internal/model/reason"
)

func TestTheSettingThatStoppedACrawlIsNamed(t *testing.T) {
	type counts = map[reason.Reason]int
	for _, c := range []struct {
		skipped counts
		pages   int
		want    string
	}{
		{counts{reason.TooDeep: 5, reason.NotUnderSeed: 50}, 20, "scope.max_depth"},
		{counts{reason.OverBudget: 5}, 100, "scope.host_budget"},
		{counts{reason.Disallowed: 3, reason.NotUnderSeed: 1}, 1, "politeness.robots"},
		{counts{reason.TrapPattern: 950}, 50, "frontier.traps"},
		{counts{reason.NotUnderSeed: 300}, 100, ""},
		{counts{reason.Unsupported: 300}, 1, ""},
	} {
		got := ""
		for _, row := range groupSkips(c.skipped, c.pages) {
			if row.Stopped {
				got += row.Setting
			}
		}
		if got != c.want {
			t.Errorf("%v beside %d pages: got %q, want %q", c.skipped, c.pages, got, c.want)
		}
	}
}
