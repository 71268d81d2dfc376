package store

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// URLs is the queue and the log: a row for each URL that was found, with its outcome.
type URLs struct{ tx *Tx }

// Kind says how a URL came to be known.
type Kind int

// The kinds. Their values are stored.
const (
	Link Kind = iota
	Sitemap
	MovedSeed // the target of a seed's redirect
	Seed
)

// URL is a row of the queue and the log.
type URL struct {
	ID      int64
	URL     string
	Host    int64 // 0 for an imported document, which is never fetched
	FoundOn int64
	Depth   int
	Kind    Kind
	Hops    int  // redirects that led here
	Due     bool // it waits to be fetched; on a refresh it keeps its state meanwhile
	Turn    int  // a host's URLs are fetched by turn, and breadth first within one

	State          model.State
	Rule           model.Rule
	Reason         reason.Reason
	Status         int
	Target         string // of a redirect
	Attempts       int
	ETag, Modified string
	FetchedAt      int64

	WasPage      bool // it has had a page with text, now or before, so no learned rule applies to it
	IsUnreadable bool // the last refresh could not read its page; see [URLs.SetUnreadable]
	Misses       int  // refreshes in a row that were refused its page

	// These are of the last page that it had.
	WasRendered bool
	Missing     string // the [model.Missing] keys of the requests that it did without

	FoundOnBarren string // the URL that it was found on, if that is a copy, a thin look-alike, empty, noindex or follow-only; only [URLs.Due] sets it

	stored model.State // as the row has it, for the counts
}

// FetchInFull makes the URL due, without the validators that would spare its body.
func (u *URL) FetchInFull() {
	u.ETag = ""
	u.Modified = ""
	u.Due = true
}

// HadAnswer reports whether the URL has had its turn before, whatever came of it.
func (u *URL) HadAnswer() bool { return u.Status != 0 || u.FetchedAt != 0 }

// IsOnTrial reports whether only a held redirect leads to the URL. It is fetched to see whether that is a move.
func (u *URL) IsOnTrial() bool { return u.Reason == reason.OnTrial }

// IsGuess reports whether the URL is queued only because sitemaps are often there.
func (u *URL) IsGuess() bool { return u.Reason == reason.Guess }

const urlColumns = `u.id, u.url, u.host, u.found_on, u.depth, u.kind, u.hops, u.due, u.state, u.rule, u.reason, u.status,
	u.target, u.attempts, u.etag, u.modified, u.fetched_at, u.was_page, u.unreadable, u.misses, u.was_rendered, u.missing, u.turn, u.state`

func (u *URL) fields() []any {
	return []any{
		&u.ID, &u.URL, &u.Host, &u.FoundOn, &u.Depth, &u.Kind, &u.Hops, &u.Due, &u.State, &u.Rule, &u.Reason, &u.Status,
		&u.Target, &u.Attempts, &u.ETag, &u.Modified, &u.FetchedAt, &u.WasPage, &u.IsUnreadable, &u.Misses,
		&u.WasRendered, &u.Missing, &u.Turn, &u.stored,
	}
}

func (s URLs) where(where string, args ...any) []*URL {
	return all(s.tx, (*URL).fields, `SELECT `+urlColumns+` FROM urls u WHERE `+where, args...)
}

// Get returns the row of a canonical URL, or nil.
func (s URLs) Get(url string) *URL {
	key := weburl.KeyOf(url)
	return first(s.where(`hash = ?`, key[:]))
}

// Known returns the rows of those canonical URLs that are known.
func (s URLs) Known(urls []string) map[string]*URL {
	found := map[string]*URL{}
	if len(urls) == 0 {
		return found
	}
	keys := make([][]byte, len(urls))
	for i, url := range urls {
		key := weburl.KeyOf(url)
		keys[i] = key[:]
	}
	for _, u := range s.where(`hash`+s.tx.dialect.inKeys, keys) {
		found[u.URL] = u
	}
	return found
}

// text makes a string from the network fit for a text column.
func text[S ~string](s S) string {
	cut := string(s[:min(len(s), weburl.MaxLength)])
	return strings.ToValidUTF8(strings.ReplaceAll(cut, "\x00", ""), "\ufffd")
}

const savedColumns = `host, found_on, depth, kind, hops, due, state, rule, reason, status, target, attempts, etag, modified, fetched_at,
	was_page, unreadable, misses, was_rendered, missing, turn`

var (
	insertURL = insertInto("urls", savedColumns+`, id, hash, url`)
	updateURL = updateByID("urls", savedColumns)
)

// Save inserts a URL that has no ID, and else updates it. A URL that is due gives its host work.
func (s URLs) Save(u *URL) {
	values := []any{
		u.Host, u.FoundOn, u.Depth, int(u.Kind), u.Hops, u.Due, string(u.State), int(u.Rule), text(u.Reason), u.Status, u.Target,
		u.Attempts, text(u.ETag), text(u.Modified), u.FetchedAt, u.WasPage, u.IsUnreadable, u.Misses, u.WasRendered, u.Missing, u.Turn,
	}
	if u.ID == 0 {
		u.ID = s.tx.newID(urlIDs)
		key := weburl.KeyOf(u.URL)
		s.tx.exec(insertURL, append(values, u.ID, key[:], u.URL)...)
	} else {
		s.tx.exec(updateURL, append(values, u.ID)...)
	}
	s.recount(u.stored, u.State)
	u.stored = u.State
	if u.Due {
		s.tx.Hosts.giveWork(u.Host, weburl.Host(u.URL))
	}
}

// Remove forgets a URL that has never had an outcome.
func (s URLs) Remove(u *URL) {
	s.tx.exec(`DELETE FROM urls WHERE id = ?`, u.ID)
	s.tx.add("count."+string(u.stored), -1)
}

// SetUnreadable has the copies of a URL's page ranked anew if that changes. [URLs.Save] must follow.
func (s URLs) SetUnreadable(u *URL, isUnreadable bool) {
	if u.IsUnreadable != isUnreadable {
		u.IsUnreadable = isUnreadable
		s.tx.add(upsetsKey, 1)
		s.tx.exec(`INSERT INTO unsettled SELECT id, sketch, site FROM pages WHERE url_id = ? AND words > 0 ON CONFLICT DO NOTHING`, u.ID)
	}
}

func (s URLs) recount(from, to model.State) {
	if from == to {
		return
	}
	s.tx.add("count."+string(to), 1)
	if from != "" {
		s.tx.add("count."+string(from), -1)
	}
}

// KeysAfter calls fn with the key of each URL after the given id, and returns the last id.
func (s URLs) KeysAfter(id int64, fn func(weburl.Key)) int64 {
	var key []byte
	if id < s.Last() {
		s.tx.each([]any{&key}, func() bool {
			fn(weburl.Key(key))
			return true
		}, `SELECT hash FROM urls WHERE id > ?`, id)
	}
	return s.Last()
}

// Last returns the id of the newest URL.
func (s URLs) Last() int64 { return s.tx.number("last.url") }

// Due returns a host's next URLs. With knownOnly it leaves out new pages.
func (s URLs) Due(host int64, limit int, knownOnly bool) []*URL {
	fields := func(u *URL) []any { return append(u.fields(), &u.FoundOnBarren) }
	return all(s.tx, fields, `SELECT `+urlColumns+`, coalesce((SELECT url FROM urls
		WHERE id = u.found_on AND (state IN ('duplicate', 'empty') OR reason IN (?, ?)
		OR EXISTS (SELECT 1 FROM pages WHERE url_id = u.found_on AND thin))), '') FROM urls u
		WHERE due AND host = ? AND (state <> 'queued' OR NOT ?) ORDER BY turn, depth, id LIMIT ?`,
		string(reason.NoIndex), string(reason.FollowOnly), host, knownOnly, limit)
}

// ForgetValidators makes the next request for a URL unconditional.
func (s URLs) ForgetValidators(id int64) {
	s.tx.exec(`UPDATE urls SET etag = '', modified = '' WHERE id = ?`, id)
}

// ForgetValidatorsOfHTML does so for all HTML pages.
func (s URLs) ForgetValidatorsOfHTML() {
	s.tx.exec(`UPDATE urls SET etag = '', modified = '' WHERE id IN (SELECT url_id FROM pages WHERE format = 'html')`)
}

// CountByRule counts the URLs that wait for a change to a rule.
func (s URLs) CountByRule(rule model.Rule) int {
	return one[int](s.tx, `SELECT count(*) FROM urls WHERE rule > 0 AND rule = ?`, int(rule))
}

// revise calls fn with each URL that a condition selects, a few at a time. fn may save them.
func (s URLs) revise(fn func(*URL), where string, args ...any) {
	for ids := range slices.Chunk(column[int64](s.tx, `SELECT id FROM urls WHERE `+where, args...), chunkSize) {
		for _, u := range s.where(`id`+s.tx.dialect.inIDs, ids) {
			fn(u)
		}
	}
}

// EachSkipped calls fn with the URLs that a rule skipped, on one host or, with 0, on all.
func (s URLs) EachSkipped(host int64, rule model.Rule, fn func(*URL)) {
	if host == 0 {
		s.revise(fn, `rule > 0 AND rule = ? AND host <> 0`, int(rule))
	} else {
		s.revise(fn, `rule > 0 AND rule = ? AND host = ?`, int(rule), host)
	}
}

// EachCrawled calls fn with the URLs in a state, less imported documents.
func (s URLs) EachCrawled(state model.State, fn func(*URL)) {
	s.revise(fn, `state = ? AND host <> 0`, string(state))
}

// EachOnHost calls fn with the URLs of a host.
func (s URLs) EachOnHost(host int64, fn func(*URL)) { s.revise(fn, `host = ?`, host) }

// EachSeedOrRedirect calls fn with those.
func (s URLs) EachSeedOrRedirect(fn func(*URL)) {
	s.revise(fn, `kind = ? OR state = 'redirect'`, int(Seed))
}

// FirstVariant returns the first URL that was offered as a variant of plain and has not failed.
func (s URLs) FirstVariant(plain string, u *URL) *URL {
	key := weburl.KeyOf(plain)
	if earlier := first(s.where(`id = (SELECT url_id FROM variants v WHERE v.hash = ?)
		AND state IN ('queued', 'kept', 'duplicate', 'empty')`, key[:])); earlier != nil {
		return earlier
	}
	s.tx.exec(`INSERT INTO variants VALUES (?, ?) ON CONFLICT (hash) DO UPDATE SET url_id = excluded.url_id`, key[:], u.ID)
	return u
}

// FirstShown notes that u shows some things, and returns those that were not yet noted under the same prefix.
func (s URLs) FirstShown(u *URL, prefix string, things []string) (fresh []string) {
	if len(things) == 0 {
		return nil
	}
	things = slices.Compact(slices.Sorted(slices.Values(things)))
	keys := make([][]byte, len(things))
	for i, thing := range things {
		key := weburl.KeyOf("shown " + prefix + thing) // no URL, so apart from the keys of [URLs.FirstVariant]
		keys[i] = key[:]
	}
	known := map[weburl.Key]bool{}
	for _, key := range column[[]byte](s.tx, `SELECT hash FROM variants WHERE hash`+s.tx.dialect.inKeys, keys) {
		known[weburl.Key(key)] = true
	}
	for i, key := range keys {
		if !known[weburl.Key(key)] {
			s.tx.exec(`INSERT INTO variants VALUES (?, ?) ON CONFLICT DO NOTHING`, key, u.ID)
			fresh = append(fresh, things[i])
		}
	}
	return fresh
}

// CrawledPagesAfter returns up to limit URLs after the given id that have a page, less seeds and
// imported documents.
func (s URLs) CrawledPagesAfter(id int64, limit int) []*URL {
	return s.where(`id > ? AND host <> 0 AND kind <> ? AND state IN ('kept', 'duplicate', 'empty') ORDER BY id LIMIT ?`, id, int(Seed), limit)
}

// ByID returns the row with an id, or nil.
func (s URLs) ByID(id int64) *URL { return first(s.where(`id = ?`, id)) }

// Count returns the number of URLs in these states.
func (s URLs) Count(states ...model.State) (n int) {
	for _, state := range states {
		n += int(s.tx.number("count." + string(state)))
	}
	return n
}

// Counts is the number of URLs in each state.
type Counts map[model.State]int

// Counts returns the number of URLs in every state.
func (s URLs) Counts() Counts {
	counts := Counts{}
	for _, state := range model.States {
		counts[state] = s.Count(state)
	}
	return counts
}
