package queue

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Workers that share a store commit their batches side by side. Each changes only the URLs of its own
// hosts, and leaves the links that it finds for others in the outbox. What concerns all hosts is done alone: to join,
// to dismiss a dead worker, to widen the scope, and to end the crawl.

// message is the body of a [store.Message].
type message struct {
	Links []link `json:"links,omitempty"`
	Root  string `json:"root,omitempty"` // with Why, the arguments of [Intake.widen]
	Why   string `json:"why,omitempty"`
}

func post(t *store.Tx, host int64, l message) {
	body, _ := json.Marshal(l) // it holds only strings and numbers
	t.Outbox.Post(store.Message{Host: host, Body: body})
}

// postForeign sends on the links whose URLs this transaction may not change, and returns the others.
func (in *Intake) postForeign(t *store.Tx, links []link) (own []link) {
	if t.IsAlone() {
		return links
	}
	foreign := map[int64][]link{}
	for _, l := range links {
		host := store.HostID(weburl.Host(l.URL))
		if in.member.leases[host] != nil || in.delivered[host] {
			own = append(own, l)
			continue
		}
		foreign[host] = append(foreign[host], l)
		if l.Unfollowed == "" && !l.OnTrial {
			in.seen.Add(weburl.KeyOf(l.URL), l.Depth)
		}
	}
	for _, host := range slices.Sorted(maps.Keys(foreign)) {
		post(t, host, message{Links: foreign[host]})
	}
	return own
}

// readOutbox takes in what other transactions have left for this one, or when it is alone, for any.
func (in *Intake) readOutbox(t *store.Tx) error {
	if !in.member.shared {
		return nil
	}
	defer clear(in.delivered)
	for {
		messages := t.Outbox.Take(in.member.worker)
		if err := in.deliver(t, messages); err != nil || len(messages) == 0 || !t.IsAlone() {
			return err
		}
	}
}

func (in *Intake) deliver(t *store.Tx, messages []*store.Message) error {
	var links []link
	for _, sealed := range messages {
		var l message
		if err := json.Unmarshal(sealed.Body, &l); err != nil {
			return fmt.Errorf("the link outbox: %w", err)
		}
		if l.Root != "" {
			in.widen(t, l.Root, l.Why)
		}
		in.delivered[sealed.Host] = true
		links = append(links, l.Links...)
	}
	in.offer(t, in.lookUp(t, links)) // Those that this worker has sent count as seen, and are not stored yet.
	return nil
}
