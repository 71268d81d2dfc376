package fetch

import (
	"context"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/thresh/thresh/internal/protocol/coding"
)

// All requests share one budget for the memory that bodies take. A body is received into a spool,
// and only when it is whole, and its size known, does it ask for its share.
//
// The invariant: nobody waits for a host while holding a share or a window, and nobody asks for a
// share while holding either. So a slow host holds up no other, and no two requests wait for each other.

const (
	smallBody  = 1 << 20  // A body up to this size needs no share. The number of workers bounds those.
	budgetSize = 64 << 20 // Two bodies of the default fetch.max_body. Parsing takes a multiple of it.
	maxWindows = 6        // Of brotli and zstd decoders, at up to 16 MiB each. It must cover coding.MaxLayers.
)

type budget struct {
	bodies, windows *semaphore.Weighted
}

func newBudget() *budget {
	return &budget{bodies: semaphore.NewWeighted(budgetSize), windows: semaphore.NewWeighted(maxWindows)}
}

// share waits until size bytes are free, or the whole budget for a larger size. They are taken until
// release is called or ctx ends.
func (b *budget) share(ctx context.Context, size int64) (release func(), err error) {
	size = min(size, budgetSize)
	if err := b.bodies.Acquire(ctx, size); err != nil {
		return nil, err
	}
	free := sync.OnceFunc(func() { b.bodies.Release(size) })
	stop := context.AfterFunc(ctx, free)
	return func() {
		stop()
		free()
	}, nil
}

// windowsFor counts the decoders with a large window that a Content-Encoding needs.
func windowsFor(encoding string) int64 {
	encoding = strings.ToLower(encoding)
	return int64(min(strings.Count(encoding, "br")+strings.Count(encoding, "zstd"), coding.MaxLayers))
}

// stopwatch ends a request when its host has used up the timeout. It stands still while the
// request waits for us.
type stopwatch struct {
	timer *time.Timer
	ends  time.Time
}

// withStopwatch returns a context whose cause is context.DeadlineExceeded once the time is up.
func withStopwatch(ctx context.Context, timeout time.Duration) (context.Context, *stopwatch, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	w := &stopwatch{ends: time.Now().Add(timeout)}
	w.timer = time.AfterFunc(timeout, func() { cancel(context.DeadlineExceeded) })
	return ctx, w, func() {
		w.timer.Stop()
		cancel(nil)
	}
}

func (w *stopwatch) pause() (resume func()) {
	if !w.timer.Stop() {
		return func() {}
	}
	left := time.Until(w.ends)
	return func() {
		w.ends = time.Now().Add(left)
		w.timer.Reset(left)
	}
}
