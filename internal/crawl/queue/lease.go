package queue

import (
	"encoding/json"
	"time"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/scope/learn"
	"github.com/thresh/thresh/internal/store"
)

// memory is what is stored about a host between leases, as JSON.
type memory struct {
	health
	Learned learn.Host `json:"steer,omitzero"` // also read by [learn.FromMemory]
	Pages   int        `json:"pages,omitempty"`
	Robots  uint64     `json:"robots,omitempty"` // a hash of its robots.txt

	NamesSitemap bool `json:"names_sitemap,omitempty"` // its robots.txt does

	NotFound uint64 `json:"not_found,omitempty"` // the signature of what it gives for made-up URLs

	SawShells bool `json:"saw_shells,omitempty"` // its rules were learned from pages that lacked their scripts
}

// Lease is the queue's side of a host that this worker holds.
type Lease struct {
	row     *store.Host
	memory  memory
	changed bool            // the memory is not yet saved
	lent    map[int64]bool  // the URLs that the scheduler has, and whether each would be a new page
	guessed map[string]bool // where a sitemap was looked for

	leave      *pause // set when the host is to be left
	probe      *Task  // waits to be lent
	isProbing  bool   // from then until it is back
	isReleased bool
}

func newLease(row *store.Host) *Lease {
	l := &Lease{row: row, lent: map[int64]bool{}, guessed: map[string]bool{}}
	if json.Unmarshal([]byte(row.Memory), &l.memory) != nil {
		l.memory = memory{} // it is learned again
	}
	return l
}

func (l *Lease) save(t *store.Tx) {
	if !l.changed {
		return
	}
	encoded, _ := json.Marshal(l.memory) // it holds only strings and numbers
	l.row.Memory = string(encoded)
	l.changed = false
	t.Hosts.Remember(l.row)
}

// NotFound returns the signature of the host's "not found" page, or 0.
func (l *Lease) NotFound() uint64 { return l.memory.NotFound }

// SetNotFound remembers that.
func (l *Lease) SetNotFound(signature uint64) {
	l.memory.NotFound = signature
	l.changed = true
}

// Leave gives the host up until the next run, with its URLs still due.
func (l *Lease) Leave(why reason.Reason) {
	l.leave = &pause{kind: store.GivenUp, length: time.Hour, reason: why}
}

// IsReleased reports whether the host is no longer this worker's.
func (l *Lease) IsReleased() bool { return l.isReleased }

// Probe has a made-up URL fetched, on the host of a task.
func (l *Lease) Probe(url string, beside *Task) {
	l.probe = &Task{Row: &store.URL{URL: url, Host: l.row.ID}, IsProbe: true, trusted: beside.trusted}
	l.isProbing = true
}

// EndProbe notes that the answer for that URL has been learned from.
func (l *Lease) EndProbe() { l.isProbing = false }

// IsProbing reports whether that is still to come.
func (l *Lease) IsProbing() bool { return l.isProbing }
