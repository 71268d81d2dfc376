package engine

import (
	"context"
	"errors"
	"slices"
	"time"
)

// batchBytes is well below the 100 MB that the engines take by default, and the 10 MiB of small hosted ones.
const batchBytes = 8 << 20

// Sender gathers documents into batches, and sends each until the engine has taken or refused all of it.
type Sender struct {
	Index      Index
	RetryDelay time.Duration                             // before the first retry; it doubles
	OnBatch    func(batch []Document, refused []Refusal) // is told of each once it is done

	batch []Document
	size  int
}

// Add may send the documents that were added before. Writes and deletions need a [Sender.Flush] between them.
func (s *Sender) Add(ctx context.Context, d Document) error {
	const overhead = 200 // bytes that a request and its reply spend on a document
	size := len(d.JSON) + overhead
	if s.size+size > batchBytes {
		if err := s.Flush(ctx); err != nil {
			return err
		}
	}
	s.batch, s.size = append(s.batch, d), s.size+size
	return nil
}

// Flush sends what is left.
func (s *Sender) Flush(ctx context.Context) error {
	if len(s.batch) == 0 {
		return nil
	}
	refused, err := s.send(ctx, s.batch, 0)
	if err == nil {
		s.OnBatch(s.batch, refused)
	}
	s.batch, s.size = nil, 0
	return err
}

func (s *Sender) send(ctx context.Context, batch []Document, retry int) ([]Refusal, error) {
	refused, err := s.Index.Apply(ctx, batch)
	switch {
	case errors.Is(err, ErrBatch) && len(batch) == 1:
		return []Refusal{{Document: batch[0], Why: err.Error()}}, nil
	case errors.Is(err, ErrBatch):
		return s.sendHalves(ctx, batch)
	}
	var again []Document
	for _, r := range refused {
		if r.MayPass {
			again = append(again, r.Document)
		}
	}
	if len(again) == 0 || retry == Retries {
		return refused, err
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(s.RetryDelay << retry):
	}
	later, err := s.send(ctx, again, retry+1)
	return append(slices.DeleteFunc(refused, func(r Refusal) bool { return r.MayPass }), later...), err
}

func (s *Sender) sendHalves(ctx context.Context, batch []Document) ([]Refusal, error) {
	first, err := s.send(ctx, batch[:len(batch)/2], 0)
	if err != nil {
		return nil, err
	}
	second, err := s.send(ctx, batch[len(batch)/2:], 0)
	return append(first, second...), err
}
