package crawl

import (
	"context"
	"math"
	"net/http"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/source/fetch"
)

const (
	codeBytes = 64 << 20
	entrySize = 1 << 10 // about what a response takes without its body
)

// codeCache keeps the scripts and style sheets of a run, whatever their headers say. It is safe
// for concurrent use.
type codeCache struct {
	turns turns

	mu        sync.Mutex
	responses *simplelru.LRU[string, *model.Response]
	size      int
}

func newCodeCache() *codeCache {
	c := &codeCache{}
	onEvict := func(_ string, r *model.Response) { c.size -= entrySize + len(r.Body) }
	c.responses, _ = simplelru.NewLRU(math.MaxInt, onEvict) // It fails only for a size below 1.
	return c
}

// get returns the response for a key. Of the callers that miss it together, only one fetches it.
func (c *codeCache) get(ctx context.Context, key string, fetchAnew func() *model.Response) *model.Response {
	done, err := c.turns.take(ctx, key)
	if err != nil {
		return &model.Response{Err: &fetch.Error{Kind: fetch.Passing, Reason: reason.StillLoading}}
	}
	defer done()
	c.mu.Lock()
	response, found := c.responses.Get(key)
	c.mu.Unlock()
	if found {
		return response
	}
	response = fetchAnew()
	if response.Err == nil && (response.Status < http.StatusBadRequest || response.Status == http.StatusNotFound) {
		c.put(key, &model.Response{Status: response.Status, Header: response.Header, Body: response.Body})
	}
	return response
}

func (c *codeCache) put(key string, response *model.Response) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.responses.Add(key, response)
	c.size += entrySize + len(response.Body)
	for c.size > codeBytes {
		c.responses.RemoveOldest()
	}
}

// turns is a lock for each key. Unlike with singleflight, a caller whose context ends leaves the
// work to the next one.
type turns struct {
	taken sync.Map // of a channel that closes at the end of the turn, by key
}

func (t *turns) take(ctx context.Context, key string) (done func(), err error) {
	ours := make(chan struct{})
	for {
		theirs, isTaken := t.taken.LoadOrStore(key, ours)
		if !isTaken {
			return func() {
				t.taken.Delete(key)
				close(ours)
			}, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
