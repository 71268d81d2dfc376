package filter

import (
	"encoding/json"
	"log/slog"
	"math"

	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/files/remarks"
)

// Kind says why a record was dropped.
type Kind string

// The kinds of drops.
const (
	Exact   Kind = "exact"
	Near    Kind = "near"
	Against Kind = "against"
)

// Drop is a record that was left out. Places are given as path:line.
type Drop struct {
	Record        string          `json:"record"`
	DuplicateOf   string          `json:"duplicate_of"`
	Similarity    float64         `json:"similarity"`
	Kind          Kind            `json:"kind"`
	ID            json.RawMessage `json:"id,omitempty"`
	DuplicateOfID json.RawMessage `json:"duplicate_of_id,omitempty"`
	Matched       string          `json:"matched,omitempty"` // the record's text that is a test record's
}

// tally tells the user of the outcomes: in counts, warnings and the list of drops.
type tally struct {
	corpus  *corpus
	counts  *Counts
	remarks *remarks.Gatherer
	list    *outfile.File // or nil
}

func newTally(c *corpus, log *slog.Logger, list *outfile.File) *tally {
	return &tally{corpus: c, counts: &c.meter.Counts, remarks: &remarks.Gatherer{Log: log}, list: list}
}

func (t *tally) warn(id int64, text string) { t.remarks.Add(slog.LevelWarn, t.corpus.place(id), text) }

func (t *tally) add(id int64, o *outcome, isResumed bool) error {
	if !o.IsRecord {
		return nil
	}
	t.counts.Read++
	if isResumed {
		t.counts.Resumed++
	}
	if o.Fault != "" {
		t.counts.Bad++
		t.warn(id, o.Fault)
	}
	switch o.Kind {
	case Exact:
		t.counts.Exact++
	case Near:
		t.counts.Near++
	case Against:
		t.counts.Against++
	default:
		t.counts.Kept++
		return nil
	}
	if t.list == nil {
		return nil
	}
	return t.listDrop(id, o)
}

func (t *tally) listDrop(id int64, o *outcome) (err error) {
	drop := Drop{
		Record: t.corpus.place(id), DuplicateOf: t.corpus.place(o.Other),
		Similarity: math.Round(o.Similarity*1e4) / 1e4, Kind: o.Kind, Matched: o.Matched,
	}
	if drop.ID, err = t.corpus.ownID(id); err != nil {
		return err
	}
	if drop.DuplicateOfID, err = t.corpus.ownID(o.Other); err != nil {
		return err
	}
	return outfile.WriteJSON(t.list, drop)
}
