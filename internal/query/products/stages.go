package products

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Progress says how many steps of a stage of an evaluation are done.
type Progress struct {
	Stage       string
	Done, Total int
}

// inParallel runs the steps of a stage on all cores. Each step must write to a place of its own, so
// that the result does not depend on their order.
func (e Experiment) inParallel(ctx context.Context, stage string, steps int, step func(int)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var telling sync.Mutex
	progress := Progress{Stage: stage, Total: steps}
	for i := 0; i < steps && ctx.Err() == nil; i++ {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			step(i)
			telling.Lock()
			defer telling.Unlock()
			progress.Done++
			if e.Progress != nil {
				e.Progress(progress)
			}
			return nil
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
