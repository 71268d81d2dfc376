package crawl

import (
	"context"
	"time"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/model/reason"
)

// slotDesk is where rendered pages borrow slots and logins book turns. The loop serves it, since it alone touches the scheduler.
type slotDesk struct {
	asks, returns chan *queue.Slot
	bookings      chan booking
	closed        <-chan struct{} // when the loop ends
}

func newSlotDesk(closed <-chan struct{}) slotDesk {
	return slotDesk{asks: make(chan *queue.Slot), returns: make(chan *queue.Slot), bookings: make(chan booking), closed: closed}
}

// booking asks when a request for a URL may start. Its channel is closed unused if the host has asked to wait.
type booking struct {
	url   string
	start chan time.Time
}

// awaitTurn waits until one who holds a place among a host's requests may make another.
func (d slotDesk) awaitTurn(ctx context.Context, url string) error {
	b := booking{url: url, start: make(chan time.Time, 1)}
	select {
	case d.bookings <- b:
	case <-ctx.Done():
		return reason.StillLoading
	}
	start, ok := <-b.start
	if !ok {
		return reason.MustWait
	}
	select {
	case <-time.After(time.Until(start)):
		return nil
	case <-ctx.Done():
		return reason.StillLoading
	}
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
