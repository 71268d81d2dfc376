package store

import (
	"strings"

	"github.com/thresh/thresh/internal/model/reason"
)

// Effect is what an outcome did to the stored pages. The values are stored.
type Effect string

// The effects.
const (
	Added     Effect = "new"
	Changed   Effect = "changed"
	Unchanged Effect = "unchanged"
	Removed   Effect = "removed"
	Spared    Effect = "spared" // the answer was no page, and the stored one stays
)

const (
	refreshKey  = "refreshing"
	tallyPrefix = "refresh."
)

// IsRefreshing reports whether a refresh has started and not ended.
func (t *Tx) IsRefreshing() bool { return t.Get(refreshKey) != "" }

// StartRefresh starts the count of a refresh, which all workers add to, and which outlasts a kill.
func (t *Tx) StartRefresh() {
	t.Set(refreshKey, "yes")
	for key := range t.meta {
		if strings.HasPrefix(key, tallyPrefix) {
			t.setNumber(key, 0)
		}
	}
}

// EndRefresh lets the next refresh start from the beginning.
func (t *Tx) EndRefresh() { t.Set(refreshKey, "") }

// Tally counts an effect toward the refresh under way, if any. Only a removal has a reason.
func (t *Tx) Tally(effect Effect, why reason.Reason) {
	if t.IsRefreshing() {
		t.add(tallyPrefix+string(effect)+" "+string(why), 1)
	}
}

// Tallied returns how often the last refresh had an effect, by reason.
func (t *Tx) Tallied(effect Effect) map[reason.Reason]int {
	counts := map[reason.Reason]int{}
	for key := range t.meta {
		if why, ok := strings.CutPrefix(key, tallyPrefix+string(effect)+" "); ok && t.number(key) > 0 {
			counts[reason.Reason(why)] = int(t.number(key))
		}
	}
	return counts
}
