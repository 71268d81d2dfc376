package web

import (
	"errors"
	"sync"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

// Some screens need a pass over the whole store, which can take many seconds. Such a summary is
// made in the background, and kept until the store changes. A request waits for it only so long.
// It then shows the last one, if that is of the same store and settings, or else says to wait.
const patience = 700 * time.Millisecond

// failureTime is how long a fault is shown before the next try: longer than a waiting page takes to reload.
const failureTime = 2 * time.Second

var errPending = errors.New("the summary is still being made")

type summaries struct {
	overview   summary[overview]
	copies     summary[[]*store.Copy]
	calls      summary[calls]
	causes     summary[[]query.Cause]
	lookAlikes summary[[]*model.Page]
	problems   summary[[]problem]
	links      summary[linked]
	products   summary[offered]
}

// made is a summary as of some version.
type made[T any] struct {
	value   T
	err     error
	version query.Version
	took    time.Duration
	at      time.Time
}

type summary[T any] struct {
	mu   sync.Mutex
	last made[T]
	done chan struct{} // nil unless one is being made
}

func (s *summary[T]) get(r *request, build func(query.View) T) (value T, err error) {
	now := r.view.Version()
	timeout := time.After(patience)
	// Beside a crawl, which changes the store all the time, summaries get a tenth of the time.
	const restFactor = 10
	isBusy := r.view.HasWriter()
	for began := time.Now(); ; {
		s.mu.Lock()
		last := s.last
		isOfThisStore := last.version.Store == now.Store && last.err == nil
		isRested := !isBusy || time.Since(last.at) > restFactor*last.took
		hasJustFailed := last.err != nil && time.Since(last.at) < failureTime
		isFresh := isOfThisStore && last.version == now || last.at.Add(-last.took).After(began) || hasJustFailed
		if isFresh || isOfThisStore && !isRested {
			s.mu.Unlock()
			r.isOld = r.isOld || !isFresh
			return last.value, last.err
		}
		done := s.start(r.server, build)
		s.mu.Unlock()
		select {
		case <-done:
		case <-timeout:
			if !isOfThisStore {
				return value, errPending
			}
			r.isOld = true
			return last.value, nil
		}
	}
}

// start sees to it that the summary is being made, and returns what closes when it is.
func (s *summary[T]) start(server *Server, build func(query.View) T) <-chan struct{} {
	if s.done != nil {
		return s.done
	}
	s.done = make(chan struct{})
	server.working.Go(func() {
		var m made[T]
		began := time.Now()
		m.err = server.look(server.ctx, func(v query.View) error {
			m.version = v.Version()
			m.value = build(v)
			return nil
		})
		m.at = time.Now()
		m.took = m.at.Sub(began)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.last = m
		close(s.done)
		s.done = nil
	})
	return s.done
}
