package store

import (
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
)

// Checks holds what became of asking for URLs outside the scope. Their own rows stay skipped.
type Checks struct{ tx *Tx }

// Check is the answer to one. It has failed if the link is broken, and is skipped if it works or could not be checked.
type Check struct {
	State  model.State
	Status int
	Reason reason.Reason
	Target string // of a redirect
}

// isOutside selects the URLs u that only lie outside the scope. One that scope.exclude names is never asked for.
var isOutside = `u.rule > 0 AND u.state = 'skipped' AND u.reason IN ('` + string(reason.NotIncluded) + `', '` + string(reason.NotUnderSeed) + `')`

// Put stores the check of a URL.
func (s Checks) Put(url int64, c Check) {
	s.tx.exec(`DELETE FROM checks WHERE url_id = ?`, url)
	s.tx.exec(`INSERT INTO checks VALUES (?, ?, ?, ?, ?, FALSE)`, url, string(c.State), c.Status, text(c.Reason), c.Target)
}

// Outdate has all links checked again by the next run that checks any. Until then their answers stand.
func (s Checks) Outdate() { s.tx.exec(`UPDATE checks SET outdated = TRUE`) }

// OutdateFaults does so for those that are broken or could not be checked.
func (s Checks) OutdateFaults() { s.tx.exec(`UPDATE checks SET outdated = TRUE WHERE reason <> ''`) }

// EachOpen calls fn, which may save them, with the URLs outside the scope that have no check, or an outdated one.
func (s Checks) EachOpen(fn func(*URL)) {
	s.tx.URLs.revise(fn, `id IN (SELECT id FROM urls u WHERE `+isOutside+` AND NOT EXISTS (SELECT 1 FROM checks WHERE url_id = u.id AND NOT outdated))`)
}

// Redirects returns where the checked URLs redirect to, by URL.
func (s Checks) Redirects() map[string]string {
	targets := map[string]string{}
	var from, to string
	s.tx.each([]any{&from, &to}, func() bool {
		targets[from] = to
		return true
	}, `SELECT url, c.target FROM checks c JOIN urls u ON u.id = url_id WHERE c.state = 'redirect' AND NOT outdated`)
	return targets
}
