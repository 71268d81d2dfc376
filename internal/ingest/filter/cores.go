package filter

import (
	"cmp"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

func doNothing() error { return nil }

// onAllCores calls job with each number below a count. The calling goroutine helps once first has returned.
func onAllCores(first func() error, count int, job func(i int) error) error {
	var taken atomic.Int64
	work := func() error {
		for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
			if err := job(i); err != nil {
				return err
			}
		}
		return nil
	}
	var others errgroup.Group
	for range runtime.GOMAXPROCS(0) - 1 {
		others.Go(work)
	}
	err := first()
	if err == nil {
		err = work()
	}
	return cmp.Or(err, others.Wait())
}
