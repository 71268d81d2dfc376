package screen

import (
	"crypto/rand"
	"maps"
	"strings"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// A "not found" page served as 200 is known by asking for a URL that cannot exist (Bar-Yossef, Broder,
// Kumar and Tomkins, "Sic transit gloria telae", 2004).
const (
	// A made-up URL is tried when this many URLs have given one placeholder, or one calls itself "not found".
	suspiciousSightings = 3
	maxSighted          = 1000
)

// host is what one lease has seen of a host's placeholders.
type host struct {
	lease      *queue.Lease
	sighted    map[uint64][]string // the URLs that gave each placeholder
	probed     bool                // a lease tries only one made-up URL
	waiting    []*Answer           // for its answer; their URLs are still lent
	blockPages int                 // among the last answers, in a row
}

// afterProbes returns the answers that need no made-up URL, and those that have waited for one.
func (s *Screen) afterProbes(t *store.Tx, answers []*Answer) (ready []*Answer, err error) {
	maps.DeleteFunc(s.hosts, func(lease *queue.Lease, _ *host) bool { return lease.IsReleased() })
	var waited []*queue.Task
	for _, a := range answers {
		switch h := s.hostOf(a); {
		case a.Task.IsProbe:
			h.learnFromProbe(t, a)
			for _, a := range h.waiting {
				ready, waited = append(ready, a), append(waited, a.Task)
			}
			h.waiting = nil
		case h.suspectsNotFound(a):
			h.waiting = append(h.waiting, a)
		default:
			ready = append(ready, a)
		}
	}
	return ready, queue.Reload(t, waited)
}

// isNotFound reports whether an answer is the one that the host gives for made-up URLs. A seed
// never is, since some hosts answer all of those with their front page.
func (h *host) isNotFound(a *Answer) bool {
	return a.Placeholder != nil && a.Placeholder.Signature == h.lease.NotFound() && a.Task.Row.Kind < store.MovedSeed
}

// suspectsNotFound reports whether a made-up URL is to be tried before an answer is believed, and has that done.
func (h *host) suspectsNotFound(a *Answer) bool {
	n := a.Placeholder
	if n == nil || n.Kind == Challenge || h.isNotFound(a) || h.probed && !h.lease.IsProbing() {
		return false
	}
	if hasText := a.Draft.Page != nil && a.Draft.Page.Words > 0; !hasText && n.Kind != NotFound {
		return false
	}
	if h.sighted == nil || len(h.sighted) >= maxSighted {
		h.sighted = map[uint64][]string{}
	}
	if n.Kind != NotFound && len(h.sighted[n.Signature])+1 < suspiciousSightings {
		h.sighted[n.Signature] = append(h.sighted[n.Signature], a.Task.Row.URL)
		return false
	}
	if !h.probed {
		h.probed = true
		h.lease.Probe(parentOf(a.Task.Row.URL)+"thresh-404-"+strings.ToLower(rand.Text()[:10]), a.Task)
	}
	return true
}

// parentOf returns the start of a URL's siblings, which are in scope and meet the same part of the site.
func parentOf(url string) string {
	if route := weburl.Route(url); route != "" {
		name := strings.TrimLeft(route, "#!/")
		return strings.TrimSuffix(url, name)
	}
	path, _, _ := strings.Cut(url, "?")
	if weburl.Path(path) != "/" {
		path = strings.TrimSuffix(path, "/")
	}
	return weburl.Directory(path)
}

// learnFromProbe learns from the answer for a made-up URL, unless that is a block page.
func (h *host) learnFromProbe(t *store.Tx, probe *Answer) {
	h.lease.EndProbe()
	n := probe.Placeholder
	if n == nil || n.Kind > NotFound {
		return
	}
	h.lease.SetNotFound(n.Signature)
	for _, u := range t.URLs.Known(h.sighted[n.Signature]) { // these were taken for pages
		if u.State.HasPage() && u.Kind < store.MovedSeed {
			u.FetchInFull()
			t.URLs.Save(u)
		}
	}
}
