package filter

import (
	"cmp"
	"iter"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/ingest/filter/testset"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// A batch is large enough to keep all cores busy, and small enough that few of its records copy each other.
const (
	batchLines = 512
	batchBytes = 4 << 20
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
	corpus  *corpus
	rules   *dedup.Rules
	engine  *dedup.Engine
	recent  *dedup.Engine // knows the records of this batch that are kept
	helpers []*dedup.Engine
	twins   map[[16]byte]int64 // the first kept record with each digest

	tests      *testset.Set // or nil
	keepCopies bool

	journal *journal
	tally   *tally
}

func newJudge(c *corpus, rules *dedup.Rules, journal *journal, tally *tally, keepCopies bool) *judge {
	j := &judge{
		corpus: c, rules: rules, engine: dedup.NewEngine(rules), recent: dedup.NewEngine(rules),
		twins: map[[16]byte]int64{}, keepCopies: keepCopies, journal: journal, tally: tally,
	}
	for range runtime.GOMAXPROCS(0) {
		j.helpers = append(j.helpers, j.engine.Helper())
	}
	return j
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
	URL, OtherURL  string // of a look-alike
}

// candidate is a line on its way to a verdict.
type candidate struct {
	outcome
	page      model.Page
	foresight dedup.Foresight
	parts     []testset.Part // of a test record
}

func (j *judge) keep(texts dedup.Source, page *model.Page) error {
	j.recent.Add(page)
	j.twins[page.Digest] = cmp.Or(j.twins[page.Digest], page.ID)
	return j.engine.Keep(texts, page)
}

// judge returns, by line, which records of an input are dropped.
func (j *judge) judge(in *input) (isDropped []bool, err error) {
	isDropped = make([]bool, 0, in.count())
	for lines := range in.batches() {
		outcomes, isResumed := recall[[]outcome](j.journal)
		if isResumed {
			err = j.keepAgain(lines, outcomes)
		} else if outcomes, err = j.decideAll(lines); err == nil {
			err = note(j.journal, outcomes)
		}
		if err := cmp.Or(err, j.corpus.ctx.Err()); err != nil {
			return nil, err
		}
		for i := range outcomes {
			isDropped = append(isDropped, outcomes[i].Kind != "")
			if err := j.tally.add(lines.from+int64(i), &outcomes[i], isResumed); err != nil {
				return nil, err
			}
		}
		j.corpus.meter.advance(lines.bytes)
	}
	return isDropped, nil
}

func (j *judge) decideAll(lines batch) ([]outcome, error) {
	candidates, err := j.prepareAll(lines, j.prepare)
	if err != nil {
		return nil, err
	}
	outcomes := make([]outcome, len(candidates))
	for i := range candidates {
		if err := j.decide(&candidates[i]); err != nil {
			return nil, err
		}
		outcomes[i] = candidates[i].outcome
	}
	return outcomes, nil
}

// decide completes the outcome of a line whose turn has come.
func (j *judge) decide(c *candidate) error {
	if c.page.Words == 0 {
		return nil
	}
	texts := &source{corpus: j.corpus, twins: j.twins, page: &c.page}
	evidence, err := j.engine.Confirm(texts, &c.page, c.foresight, j.twins[c.page.Digest], j.recent)
	if err := cmp.Or(err, texts.err); err != nil {
		return err
	}
	c.Other, c.Similarity = evidence.Other, evidence.Similarity
	switch {
	case !evidence.Duplicate && j.keepCopies:
	case !evidence.Duplicate:
		c.Sketch, c.Digest = c.page.Sketch[:], c.page.Digest[:]
		if c.LookAlike = evidence.LookAlike; c.LookAlike {
			c.URL, c.OtherURL = c.page.URL, evidence.OtherURL
		}
		err = j.keep(texts, c.pageWith(c.page.ID))
	case j.corpus.isTest(evidence.Other):
		c.Kind = Against
		var doc *document.Document
		if doc, err = texts.Document(c.page.ID); err == nil {
			c.Matched = excerpt(allText(doc))
		}
	case evidence.Method == verdict.Exact:
		c.Kind = Exact
	default:
		c.Kind = Near
	}
	return err
}

// pageWith returns what the engine is told of a kept record. A first run and a resumed one tell it the same.
func (o *outcome) pageWith(id int64) *model.Page {
	page := &model.Page{ID: id, URL: o.URL}
	page.Sketch, page.Digest = model.Sketch(o.Sketch), [16]byte(o.Digest)
	page.Verdict = model.Verdict{Other: o.Other, OtherURL: o.OtherURL, LookAlike: o.LookAlike, Similarity: o.Similarity}
	return page
}

// keepAgain tells the engine of the records that an earlier run has kept.
func (j *judge) keepAgain(lines batch, outcomes []outcome) error {
	j.recent.Clear()
	for i := range outcomes {
		if outcomes[i].Sketch == nil {
			continue
		}
		page := outcomes[i].pageWith(lines.from + int64(i))
		if err := j.keep(&source{corpus: j.corpus, twins: j.twins, page: page}, page); err != nil {
			return err
		}
	}
	return nil
}

// prepareAll begins a batch. It reads the lines on all cores, and calls prepare with each that has a text.
func (j *judge) prepareAll(lines batch, prepare func(*candidate, entry, *dedup.Engine) error) ([]candidate, error) {
	j.recent.Clear()
	candidates := make([]candidate, lines.to-lines.from)
	var taken atomic.Int64
	var group errgroup.Group
	for _, helper := range j.helpers {
		group.Go(func() error {
			for i := taken.Add(1) - 1; i < int64(len(candidates)); i = taken.Add(1) - 1 {
				c := &candidates[i]
				e, err := j.corpus.read(lines.from + i)
				c.page.ID, c.page.URL = lines.from+i, e.url
				c.IsRecord = e.doc != nil || e.fault != nil
				if e.fault != nil {
					c.Fault = e.fault.Error()
				} else if e.doc != nil {
					err = prepare(c, e, helper)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return candidates, cmp.Or(group.Wait(), j.corpus.ctx.Err())
}

// prepare looks for test records in a record. If it has none, it fingerprints it and foresees its verdict.
func (j *judge) prepare(c *candidate, e entry, helper *dedup.Engine) (err error) {
	if j.findTest(c, e.doc) {
		return nil
	}
	profile := j.rules.Fingerprint(&c.page, e.doc)
	if c.page.Words == 0 {
		return nil
	}
	texts := &source{corpus: j.corpus, twins: j.twins, page: &c.page}
	c.foresight, err = helper.Foresee(texts, &c.page, profile, j.twins[c.page.Digest])
	return cmp.Or(err, texts.err)
}
