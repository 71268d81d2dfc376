package filter

import (
	"cmp"
	"iter"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/ingest/filter/testset"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// A batch is large enough to keep all cores busy, and small enough that few of its records copy each other.
const (
	batchLines = 128
	batchBytes = 1 << 20
)

// batch is the lines with the ids from one up to another.
type batch struct{ from, to, bytes int64 }

func (in *input) batches() iter.Seq[batch] {
	return func(yield func(batch) bool) {
		for from, to := 0, 0; from < in.count(); from = to {
			to++
			for to-from < batchLines && to < in.count() && in.ends[to]-in.start(from) < batchBytes {
				to++
			}
			if !yield(batch{from: in.firstID + int64(from), to: in.firstID + int64(to), bytes: in.start(to) - in.start(from)}) {
				return
			}
		}
	}
}

// judge makes the second pass.
type judge struct {
	corpus *corpus
	sieve  *dedup.Sieve

	tests      *testset.Set // or nil
	keepCopies bool

	journal *journal
	tally   *tally
}

func newJudge(c *corpus, rules *dedup.Rules, journal *journal, tally *tally, keepCopies bool) *judge {
	return &judge{corpus: c, sieve: dedup.NewSieve(rules, c.readAgain), keepCopies: keepCopies, journal: journal, tally: tally}
}

// outcome is what became of a line. It has all that a later run needs to go on without judging the line again.
type outcome struct {
	IsRecord bool
	Fault    string // why it could not be compared

	Kind       Kind // empty if it stays
	Other      int64
	Similarity float64
	Matched    string

	// These are set if later records are compared with it.
	Sketch, Digest []byte
	LookAlike      bool
}

// candidate is a line on its way to a verdict.
type candidate struct {
	outcome
	id     int64
	record *dedup.Candidate // nil if there is nothing to compare
	parts  []testset.Part   // of a test record
}

// judge returns, by line, which records of an input are dropped. One core decides a batch, record by record,
// while the others read the next.
func (j *judge) judge(in *input) (isDropped []bool, err error) {
	isDropped = make([]bool, 0, in.count())
	report := func(lines batch, outcomes []outcome, isResumed bool) error {
		for i := range outcomes {
			isDropped = append(isDropped, outcomes[i].Kind != "")
			if err := j.tally.add(lines.from+int64(i), &outcomes[i], isResumed); err != nil {
				return err
			}
		}
		j.corpus.meter.advance(lines.bytes)
		return j.corpus.ctx.Err()
	}
	decideLast := doNothing
	for lines := range in.batches() {
		if outcomes, isResumed := recall[[]outcome](j.journal); isResumed {
			if err := cmp.Or(j.keepAgain(lines, outcomes), report(lines, outcomes, true)); err != nil {
				return nil, err
			}
			continue
		}
		candidates, err := j.prepareAll(lines, j.prepare, decideLast)
		if err == nil {
			err = j.foreseeAll(candidates)
		}
		if err != nil {
			return nil, err
		}
		decideLast = func() error {
			outcomes, err := j.decideAll(candidates)
			if err != nil {
				return err
			}
			return report(lines, outcomes, false)
		}
	}
	err = decideLast()
	return isDropped, err
}

// foreseeAll makes most of a batch's comparisons, on all cores. It passes over a record that resembles the one before it,
// as in a sorted corpus: that will be compared with its neighbours, which are not yet kept.
func (j *judge) foreseeAll(candidates []candidate) error {
	return onAllCores(doNothing, len(candidates), func(i int) (err error) {
		if record := candidates[i].record; record != nil && (i == 0 || !j.sieve.Resembles(record, candidates[i-1].record)) {
			_, err = j.sieve.Decide(record)
		}
		return err
	})
}

// decideAll returns the outcomes of a batch, and notes them in the journal.
func (j *judge) decideAll(candidates []candidate) ([]outcome, error) {
	outcomes := make([]outcome, len(candidates))
	for i := range candidates {
		if err := j.decide(&candidates[i]); err != nil {
			return nil, err
		}
		outcomes[i] = candidates[i].outcome
	}
	return outcomes, note(j.journal, outcomes)
}

// decide completes the outcome of a line whose turn has come.
func (j *judge) decide(c *candidate) error {
	if c.record == nil {
		return nil
	}
	v, err := j.sieve.Decide(c.record)
	if err != nil {
		return err
	}
	c.Other, c.Similarity = v.Other, v.Similarity
	switch {
	case !v.Duplicate && j.keepCopies:
	case !v.Duplicate:
		c.Sketch, c.Digest, c.LookAlike = c.record.Page.Sketch[:], c.record.Page.Digest[:], v.LookAlike
		err = j.sieve.Keep(c.pageWith(c.id))
	case j.corpus.isTest(v.Other):
		c.Kind = Against
		var doc *document.Document
		if _, doc, err = j.corpus.readAgain(c.id); err == nil {
			c.Matched = excerpt(allText(doc))
		}
	case v.Method == verdict.Exact:
		c.Kind = Exact
	default:
		c.Kind = Near
	}
	return err
}

// pageWith returns what the sieve is told of a kept record. A first run and a resumed one tell it the same.
func (o *outcome) pageWith(id int64) *model.Page {
	page := &model.Page{ID: id}
	page.Sketch, page.Digest = model.Sketch(o.Sketch), [16]byte(o.Digest)
	page.Verdict = model.Verdict{Other: o.Other, LookAlike: o.LookAlike, Similarity: o.Similarity}
	return page
}

// keepAgain tells the sieve of the records that an earlier run has kept.
func (j *judge) keepAgain(lines batch, outcomes []outcome) error {
	for i := range outcomes {
		if outcomes[i].Sketch == nil {
			continue
		}
		if err := j.sieve.Keep(outcomes[i].pageWith(lines.from + int64(i))); err != nil {
			return err
		}
	}
	return nil
}

// prepareAll reads the lines of a batch, and calls prepare with each that has a text. One core has another job first.
func (j *judge) prepareAll(lines batch, prepare func(*candidate, entry), first func() error) ([]candidate, error) {
	candidates := make([]candidate, lines.to-lines.from)
	err := onAllCores(first, len(candidates), func(i int) error {
		c := &candidates[i]
		c.id = lines.from + int64(i)
		e, err := j.corpus.read(c.id)
		c.IsRecord = e.doc != nil || e.fault != nil
		if e.fault != nil {
			c.Fault = e.fault.Error()
		} else if e.doc != nil {
			prepare(c, e)
		}
		return err
	})
	return candidates, cmp.Or(err, j.corpus.ctx.Err())
}

// prepare looks for test records in a record, and fingerprints it if it has none.
func (j *judge) prepare(c *candidate, e entry) {
	if !j.findTest(c, e.doc) {
		c.record = j.sieve.Fingerprint(c.id, e.url, e.doc)
	}
}
