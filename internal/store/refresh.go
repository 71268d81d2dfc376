package store

import (
	"strings"

	"github.com/thresh/thresh/internal/model/reason"
)

// Refresh knows whether a refresh is under way, and counts what it has found.
type Refresh struct{ tx *Tx }

// Effect is what an outcome did to the stored pages. The values are stored.
type Effect string

// The effects.
const (
	Added     Effect = "new"
	Changed   Effect = "changed"
	Unchanged Effect = "unchanged"
	Removed   Effect = "removed"
)

const (
	refreshKey  = "refreshing"
	tallyPrefix = "refresh."
)

// IsUnderWay reports whether a refresh has started and not ended.
func (s Refresh) IsUnderWay() bool { return s.tx.Meta.Get(refreshKey) != "" }

// Start starts the count of a refresh, which all workers add to, and which outlasts a kill.
// It forgets the answers that are held, since their URLs are asked for again.
func (s Refresh) Start() {
	s.tx.exec(`DELETE FROM held`)
	s.tx.Meta.Set(refreshKey, "yes")
	for key := range s.tx.meta {
		if strings.HasPrefix(key, tallyPrefix) {
			s.tx.setNumber(key, 0)
		}
	}
}

// End lets the next refresh start from the beginning.
func (s Refresh) End() { s.tx.Meta.Set(refreshKey, "") }

// Tally counts an effect toward the refresh under way, if any. Only a removal has a reason.
func (s Refresh) Tally(effect Effect, why reason.Reason) {
	if s.IsUnderWay() {
		s.tx.add(tallyPrefix+string(effect)+" "+string(why), 1)
	}
}

// Tallied returns how often the last refresh had an effect, by reason.
func (s Refresh) Tallied(effect Effect) map[reason.Reason]int {
	counts := map[reason.Reason]int{}
	for key := range s.tx.meta {
		if why, ok := strings.CutPrefix(key, tallyPrefix+string(effect)+" "); ok && s.tx.number(key) > 0 {
			counts[reason.Reason(why)] = int(s.tx.number(key))
		}
	}
	return counts
}
