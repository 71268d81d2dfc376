package crawl

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// missingParts gathers the requests of a rendered page that fail. Many pages have one that always does, such as
// the question who is logged in. It is told from the page's data by having failed when the page was stored, too.
type missingParts struct {
	page   string
	before string // the keys of those that the stored page did without

	mu      sync.Mutex
	keys    map[string]bool
	gravest model.Missing
}

func newMissingParts(page, before string) *missingParts {
	return &missingParts{page: page, before: before, keys: map[string]bool{}}
}

// changeable matches the words of a URL that may be a time, a build or a random number.
var changeable = regexp.MustCompile(`[\w.-]*\d[\w.-]*`)

// keyOfRequest is the same for a request on every night.
func keyOfRequest(url string) string {
	lasting := weburl.Host(url) + changeable.ReplaceAllString(weburl.Path(url), "0")
	return fmt.Sprintf("%08x", uint32(xxh3.HashString(lasting)))
}

func (m *missingParts) note(url string, fault *queue.Fault, mayPass bool) {
	key := keyOfRequest(url)
	part := model.Missing{
		Why:       reason.MissingPart.With(fmt.Sprintf("%.200s", url)).Because(fault.Reason),
		IsNew:     !strings.Contains(m.before, key),
		IsOwn:     siteOf(url) == siteOf(m.page),
		IsRefused: fault.Status/100 == 4 && !mayPass || fault.Reason == reason.Disallowed,
		MayPass:   mayPass,
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.keys) < maxPageRequests {
		m.keys[key] = true
	}
	if isGraver(part, m.gravest) {
		m.gravest = part
	}
}

func isGraver(a, b model.Missing) bool {
	switch {
	case b.Why == "":
		return true
	case a.IsNew != b.IsNew:
		return a.IsNew
	case a.IsOwn != b.IsOwn:
		return a.IsOwn
	case a.MayPass != b.MayPass:
		return a.MayPass
	}
	return b.IsRefused && !a.IsRefused
}

// all may be called once the page makes no more requests.
func (m *missingParts) all() model.Missing {
	all := m.gravest
	all.Keys = strings.Join(slices.Sorted(maps.Keys(m.keys)), " ")
	return all
}
