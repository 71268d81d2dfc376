package crawl

import (
	"context"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/model/reason"
)

// slotDesk is where rendered pages borrow slots from the loop, which alone touches the scheduler.
type slotDesk struct {
	asks, returns chan *queue.Slot
	closed        <-chan struct{} // when the loop ends
}

func newSlotDesk(closed <-chan struct{}) slotDesk {
	return slotDesk{asks: make(chan *queue.Slot), returns: make(chan *queue.Slot), closed: closed}
}

// borrow waits until a URL's host may have one more request in flight. The context must end when
// the desk closes.
func (d slotDesk) borrow(ctx context.Context, url string) (giveBack func(), err error) {
	slot := queue.NewSlot(url)
	d.pass(d.asks, slot)
	giveBack = func() { d.pass(d.returns, slot) }
	select {
	case granted := <-slot.Granted:
		if granted {
			return giveBack, nil
		}
		err = reason.MustWait
	case <-ctx.Done():
		err = reason.StillLoading
	}
	giveBack()
	return nil, err
}

func (d slotDesk) pass(to chan<- *queue.Slot, slot *queue.Slot) {
	select {
	case to <- slot:
	case <-d.closed:
	}
}
