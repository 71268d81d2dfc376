package store

import (
	"cmp"
	"iter"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
)

// Reports lists and counts URLs for people.
type Reports struct{ tx *Tx }

// Listed is a URL with the page that it was found on and, if its host is paused, why.
type Listed struct {
	URL
	Source string
	Paused reason.Reason
}

const selectListed = `SELECT ` + urlColumns + `, coalesce(f.url, ''), coalesce(h.reason, '') FROM urls u LEFT JOIN urls f ON f.id = u.found_on
	LEFT JOIN hosts h ON u.due AND h.id = u.host WHERE `

func (l *Listed) fields() []any { return append(l.URL.fields(), &l.Source, &l.Paused) }

// URLs yields the URLs in a state or, with "", all of them, in order. The loop must not use the transaction.
func (s Reports) URLs(state model.State) iter.Seq[*Listed] {
	return rows(s.tx, (*Listed).fields, selectListed+`? IN ('', u.state) ORDER BY u.url`, string(state))
}

// Listed returns one URL, which is blank if there is none.
func (s Reports) Listed(id int64) *Listed {
	return cmp.Or(first(all(s.tx, (*Listed).fields, selectListed+`u.id = ?`, id)), &Listed{})
}

// WithReason returns one screen of the URLs that have a state and a reason.
func (s Reports) WithReason(state model.State, why reason.Reason, offset, limit int) []*Listed {
	return all(s.tx, (*Listed).fields, selectListed+`u.state = ? AND u.reason = ? ORDER BY u.id LIMIT ? OFFSET ?`, string(state), string(why), limit, offset)
}

// InState returns one screen of the URLs that have a state.
func (s Reports) InState(state model.State, offset, limit int) []*Listed {
	return all(s.tx, (*Listed).fields, selectListed+`u.state = ? ORDER BY u.id LIMIT ? OFFSET ?`, string(state), limit, offset)
}

// Tally is a number of rows under a key or a name.
type Tally struct {
	Key   int64
	Name  string
	State model.State
	N     int
}

func (t *Tx) tallies(query string, args ...any) []*Tally {
	return all(t, func(c *Tally) []any { return []any{&c.Key, &c.Name, &c.State, &c.N} }, query, args...)
}

// ReasonTally is the number of URLs that have a state and a reason.
type ReasonTally struct {
	Reason  reason.Reason
	State   model.State
	N       int
	Example int64 // the id of one of them
}

func (c *ReasonTally) fields() []any { return []any{&c.Example, &c.Reason, &c.State, &c.N} }

// Reasons counts the skipped and failed URLs by state and reason, commonest first.
func (s Reports) Reasons(limit int) []*ReasonTally {
	return all(s.tx, (*ReasonTally).fields, `SELECT min(id), reason, state, count(*) FROM urls WHERE state IN ('skipped', 'failed')
		GROUP BY state, reason ORDER BY state, 4 DESC, 2 LIMIT ?`, limit)
}

// SkippedByLearning counts a host's URLs that learned rules skipped, by reason.
func (s Reports) SkippedByLearning(host int64) []*ReasonTally {
	return all(s.tx, (*ReasonTally).fields, `SELECT min(id), reason, state, count(*) FROM urls
		WHERE rule > 0 AND rule = ? AND host = ? GROUP BY state, reason`, int(model.ByLearning), host)
}

// HostStates counts the URLs by the name of their host and their state. Those of no crawled host have no name.
func (s Reports) HostStates() []*Tally {
	return s.tx.tallies(`SELECT 0, coalesce(name, ''), state, CAST(sum(n) AS BIGINT)
		FROM (SELECT host, state, count(*) AS n FROM urls GROUP BY host, state) c LEFT JOIN hosts ON id = host GROUP BY 2, 3`)
}

// Timeline counts the pages by state and by the step, of about steps, in which they were fetched.
// A key is the time at which its step starts.
func (s Reports) Timeline(steps int64) []*Tally {
	const fetched = ` FROM urls WHERE state IN ('kept', 'duplicate')`
	var from, to int64
	s.tx.each([]any{&from, &to}, func() bool { return false }, `SELECT coalesce(min(fetched_at), 0), coalesce(max(fetched_at), 0)`+fetched)
	step := (to-from)/steps + 1
	rows := s.tx.tallies(`SELECT (fetched_at - ?) / ?, '', state, count(*)`+fetched+` GROUP BY 1, 3 ORDER BY 1`, from, step)
	for _, row := range rows {
		row.Key = from + row.Key*step
	}
	return rows
}

// KeptURLs returns the URLs of the kept pages that are no seeds.
func (s Reports) KeptURLs() []string {
	return column[string](s.tx, `SELECT url FROM urls WHERE state = 'kept' AND kind <> ?`, int(Seed))
}

// SkippedByCode counts the skipped URLs by the code of their reason.
func (s Reports) SkippedByCode() map[reason.Reason]int {
	counts := map[reason.Reason]int{}
	if s.tx.URLs.Count(model.Skipped) == 0 {
		return counts // It takes a scan of all URLs.
	}
	var why reason.Reason
	var n int
	s.tx.each([]any{&why, &n}, func() bool {
		counts[why.Code()] += n
		return true
	}, `SELECT reason, count(*) FROM urls WHERE state = 'skipped' GROUP BY reason`)
	return counts
}

// Outcome is what an audit needs of a URL that was fetched.
type Outcome struct {
	ID, FoundOn    int64
	URL, Target    string
	Kind           Kind
	State          model.State
	Reason         reason.Reason
	Status         int
	Canonical      string
	Page, Original int64 // the id of its page, and of the page that this repeats or else its own
	TextHash       int64
	IsCheck        bool // it lies outside the scope, and its state, reason, status and target are those of its [Check]
}

// Outcomes returns the URLs that were fetched, checked or imported, by URL.
func (s Reports) Outcomes() []*Outcome {
	fields := func(o *Outcome) []any {
		return []any{
			&o.ID, &o.FoundOn, &o.URL, &o.Kind, &o.IsCheck, &o.Target, &o.State, &o.Reason, &o.Status, &o.Canonical, &o.Page, &o.Original, &o.TextHash,
		}
	}
	return all(s.tx, fields, `SELECT u.id, found_on, url, kind, c.url_id IS NOT NULL, coalesce(c.target, u.target), coalesce(c.state, u.state),
		coalesce(c.reason, u.reason), coalesce(c.status, u.status), coalesce(canonical, ''), coalesce(p.id, 0),
		coalesce(CASE WHEN duplicate OR p.reason = ? THEN other ELSE p.id END, 0), coalesce(text_hash, 0)
		FROM urls u LEFT JOIN pages p ON p.url_id = u.id LEFT JOIN checks c ON c.url_id = u.id AND `+isOutside+`
		WHERE u.state <> 'queued' AND (u.state <> 'skipped' OR u.status <> 0 OR c.url_id IS NOT NULL) ORDER BY url`,
		string(reason.Protected))
}
