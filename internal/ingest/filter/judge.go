package filter

import (
	"cmp"
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/files/remarks"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// A batch is large enough to keep all cores busy, and small enough that few of its records copy each other.
const (
	batchLines = 512
	batchBytes = 4 << 20
)

// judge makes the second pass.
type judge struct {
	corpus  *corpus
	rules   *dedup.Rules
	engine  *dedup.Engine
	recent  *dedup.Engine // knows the records of this batch that are kept
	helpers []*dedup.Engine
	twins   map[[16]byte]int64 // the first kept record with each digest

	remarks *remarks.Gatherer
	dropped func(Drop) error
	counts  Counts
}

func newJudge(c *corpus, rules *dedup.Rules, said *remarks.Gatherer, dropped func(Drop) error) *judge {
	j := &judge{
		corpus: c, rules: rules, engine: dedup.NewEngine(rules), recent: dedup.NewEngine(rules),
		twins: map[[16]byte]int64{}, remarks: said, dropped: dropped,
	}
	for range runtime.GOMAXPROCS(0) {
		j.helpers = append(j.helpers, j.engine.Helper())
	}
	return j
}

// candidate is a line on its way to a verdict.
type candidate struct {
	page      model.Page
	isRecord  bool
	fault     error
	foresight dedup.Foresight
}

// remember keeps every record of an input, without judging it.
func (j *judge) remember(in *input) error {
	return j.eachCandidate(in, false, func(_ int, c *candidate) error {
		if c.page.Words > 0 && j.twins[c.page.Digest] == 0 {
			return j.keep(nil, &c.page)
		}
		return nil
	})
}

func (j *judge) keep(texts dedup.Source, page *model.Page) error {
	j.recent.Add(page)
	j.twins[page.Digest] = cmp.Or(j.twins[page.Digest], page.ID)
	return j.engine.Keep(texts, page)
}

// judge returns, by line, which records of an input are copies.
func (j *judge) judge(in *input) (isCopy []bool, err error) {
	isCopy = make([]bool, in.count())
	err = j.eachCandidate(in, true, func(line int, c *candidate) error {
		if c.isRecord {
			j.counts.Records++
		}
		if c.fault != nil {
			j.counts.Bad++
		}
		if c.page.Words == 0 {
			return nil
		}
		texts := &source{corpus: j.corpus, twins: j.twins, page: &c.page}
		evidence, err := j.engine.Confirm(texts, &c.page, c.foresight, j.twins[c.page.Digest], j.recent)
		if err := cmp.Or(err, texts.err); err != nil {
			return err
		}
		if !evidence.Duplicate {
			c.page.Verdict = evidence.Verdict
			return j.keep(texts, &c.page)
		}
		isCopy[line] = true
		j.counts.Dropped++
		if j.dropped == nil {
			return nil
		}
		theirs, original := j.corpus.locate(evidence.Other)
		return j.dropped(Drop{Record: in.place(line), DuplicateOf: theirs.place(original), Similarity: math.Round(evidence.Similarity*1e4) / 1e4})
	})
	return isCopy, err
}

// eachCandidate prepares an input's lines in batches, and calls visit with each in turn.
func (j *judge) eachCandidate(in *input, foresee bool, visit func(line int, c *candidate) error) error {
	for from := 0; from < in.count(); {
		size := 1
		for size < batchLines && from+size < in.count() && in.ends[from+size]-in.start(from) < batchBytes {
			size++
		}
		j.recent.Clear()
		batch := make([]candidate, size)
		if err := j.prepareAll(batch, in.firstID+int64(from), foresee); err != nil {
			return err
		}
		for i := range batch {
			if batch[i].fault != nil {
				j.remarks.Add(slog.LevelWarn, in.place(from+i), batch[i].fault.Error())
			}
			if err := visit(from+i, &batch[i]); err != nil {
				return err
			}
		}
		from += size
	}
	return nil
}

func (j *judge) prepareAll(batch []candidate, firstID int64, foresee bool) error {
	var taken atomic.Int64
	var group errgroup.Group
	for _, helper := range j.helpers {
		if !foresee {
			helper = nil
		}
		group.Go(func() error {
			for i := taken.Add(1) - 1; i < int64(len(batch)); i = taken.Add(1) - 1 {
				batch[i].page.ID = firstID + i
				if err := j.prepare(&batch[i], helper); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), j.corpus.ctx.Err())
}

// prepare fingerprints a line and, given a helper, foresees its verdict.
func (j *judge) prepare(c *candidate, helper *dedup.Engine) error {
	e, err := j.corpus.read(c.page.ID)
	c.fault = e.fault
	c.isRecord = e.doc != nil || e.fault != nil
	if e.doc == nil {
		return err
	}
	c.page.URL = e.url
	profile := j.rules.Fingerprint(&c.page, e.doc)
	if helper == nil || c.page.Words == 0 {
		return nil
	}
	texts := &source{corpus: j.corpus, twins: j.twins, page: &c.page}
	c.foresight, err = helper.Foresee(texts, &c.page, profile, j.twins[c.page.Digest])
	return cmp.Or(err, texts.err)
}

// source gives the engine the records that one page is compared with. It keeps its first error.
type source struct {
	corpus *corpus
	twins  map[[16]byte]int64
	page   *model.Page
	docs   map[int64]*document.Document
	err    error
}

func (s *source) Get(ids ...int64) (pages []*model.Page) {
	s.docs = map[int64]*document.Document{}
	for _, id := range ids {
		e, err := s.corpus.read(id)
		s.err = cmp.Or(s.err, err)
		s.docs[id] = e.doc
		other := &model.Page{ID: id, URL: e.url}
		if s.twins[s.page.Digest] == id { // Any other digest would differ, so none is held.
			other.Digest = s.page.Digest
		}
		pages = append(pages, other)
	}
	return pages
}

func (s *source) Document(id int64) (*document.Document, error) {
	if s.docs[id] != nil {
		return s.docs[id], nil
	}
	e, err := s.corpus.read(id)
	if err == nil && e.doc == nil {
		in, line := s.corpus.locate(id)
		err = fmt.Errorf("%s has changed since it was first read", in.place(line))
	}
	return e.doc, err
}
