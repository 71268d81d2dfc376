package crawler

import (
	"errors"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/export"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

// These errors can be told with [errors.Is]. A bad setting is a [*config.Error].
var (
	ErrNoStore    = store.ErrMissing    // a store was opened read-only or settled, and does not exist
	ErrLocked     = store.ErrLocked     // another process is writing to the data folder
	ErrNewerStore = store.ErrNewer      // a later version of thresh has written the store
	ErrNoSeeds    = queue.ErrNoSeeds    // a crawl has nowhere to start
	ErrUnknownURL = query.ErrUnknownURL // no seed, link or import has named it
	ErrBadQuery   = query.ErrQuery      // of a search
	ErrFutureSeq  = export.ErrFutureSeq // the Seq is not of this store, as when that was made anew or restored

	ErrReadOnly = errors.New("the store was opened read-only")
)
