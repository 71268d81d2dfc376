package queue

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Workers that share a store commit their batches side by side. Each changes only the URLs of its own
// hosts, and mails the links that it finds to others. What concerns all hosts is done alone: to join,
// to dismiss a dead worker, to widen the scope, and to end the crawl.

// sharing is what a worker knows of writing beside others.
type sharing struct {
	mustBeAlone bool
	delivered   map[int64]bool // the hosts whose mail this transaction has taken
}

// letter is the body of a [store.Letter].
type letter struct {
	Links []link `json:"links,omitempty"`
	Root  string `json:"root,omitempty"` // with Why, the arguments of [Queue.widen]
	Why   string `json:"why,omitempty"`
}

// Access says how the next batch must write.
func (q *Queue) Access() store.Access {
	if q.mustJoin || q.workers == 1 || q.sharing.mustBeAlone {
		return store.Alone
	}
	return store.Beside
}

// planAccess sees to it that the next batch is alone if a review is due, or if the batches of all workers
// together might pass scope.max_pages.
func (q *Queue) planAccess(t *store.Tx) {
	const batchesAhead = 4
	isReviewDue := len(q.widening.hosts) > 0 && q.widening.unpaid == 0
	if isReviewDue || q.room(t) < batchesAhead*ingest.BatchCount*q.workers {
		q.sharing.mustBeAlone = true
	}
}

func post(t *store.Tx, host int64, l letter) {
	body, _ := json.Marshal(l) // it holds only strings and numbers
	t.Post(store.Letter{Host: host, Body: body})
}

// postForeign mails the links whose URLs this transaction may not change, and returns the others.
func (q *Queue) postForeign(t *store.Tx, links []link) (own []link) {
	if t.IsAlone() {
		return links
	}
	foreign := map[int64][]link{}
	for _, l := range links {
		host := store.HostID(weburl.Host(l.URL))
		if q.leases[host] != nil || q.sharing.delivered[host] {
			own = append(own, l)
			continue
		}
		foreign[host] = append(foreign[host], l)
		if l.Unfollowed == "" {
			q.seen.Add(weburl.KeyOf(l.URL), l.Depth)
		}
	}
	for _, host := range slices.Sorted(maps.Keys(foreign)) {
		post(t, host, letter{Links: foreign[host]})
	}
	return own
}

// readMail takes in what other transactions have left for this one, or when it is alone, for any.
func (q *Queue) readMail(t *store.Tx) error {
	if !q.shared {
		return nil
	}
	defer clear(q.sharing.delivered)
	for {
		letters := t.TakeMail(q.worker)
		if err := q.deliver(t, letters); err != nil || len(letters) == 0 || !t.IsAlone() {
			return err
		}
	}
}

func (q *Queue) deliver(t *store.Tx, letters []*store.Letter) error {
	var links []link
	for _, sealed := range letters {
		var l letter
		if err := json.Unmarshal(sealed.Body, &l); err != nil {
			return fmt.Errorf("the mail between workers: %w", err)
		}
		if l.Root != "" {
			q.widen(t, l.Root, l.Why)
		}
		q.sharing.delivered[sealed.Host] = true
		links = append(links, l.Links...)
	}
	q.offer(t, q.lookUp(t, links)) // Those that this worker has sent count as seen, and are not stored yet.
	return nil
}
