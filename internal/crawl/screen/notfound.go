package screen

import (
	"crypto/rand"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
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

// isNotFound reports whether an answer's placeholder is the one that the host gives for made-up URLs. A seed
// never is, since some hosts answer all of those with their front page.
func (h *host) isNotFound(a *Answer) bool {
	return a.Placeholder.Signature == h.lease.Signatures().NotFound && a.Task.Row.Kind < store.MovedSeed
}

func notFound(a *Answer) *ingest.Draft {
	failure := model.Failure(reason.NotFoundPage, a.Draft.Status)
	failure.Gone = true
	return ingest.DraftOf(failure)
}

// suspectsNotFound reports whether a made-up URL is to be tried before an answer's outcome is believed.
func (h *host) suspectsNotFound(a *Answer) bool {
	n := a.Placeholder
	hasText := a.Draft.Page != nil && a.Draft.Page.Words > 0 || n.Kind == NotFound
	if !hasText || h.isNotFound(a) || h.probed && !h.lease.IsProbing() {
		return false
	}
	if h.sighted == nil || len(h.sighted) >= maxSighted {
		h.sighted = map[uint64][]string{}
	}
	if n.Kind != NotFound && len(h.sighted[n.Signature])+1 < suspiciousSightings {
		h.sighted[n.Signature] = append(h.sighted[n.Signature], a.Task.Row.URL)
		return false
	}
	h.wantProbe(a)
	return true
}

func (h *host) wantProbe(suspect *Answer) {
	if !h.probed {
		h.probed = true
		h.lease.Probe(parentOf(suspect.Task.Row.URL)+"thresh-404-"+strings.ToLower(rand.Text()[:10]), suspect.Task)
	}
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

// learnFromProbe learns from the answer for a made-up URL. Behind a block page that is the block page, so it counts
// only if it calls itself "not found", or no stored page has turned into it.
func (h *host) learnFromProbe(t *store.Tx, probe *Answer) {
	h.lease.EndProbe()
	if probe.Placeholder == nil || probe.Draft.Target != "" {
		return
	}
	n := probe.Placeholder
	replacesStored := slices.ContainsFunc(h.held, func(a *Answer) bool {
		return a.replaces && a.Placeholder.Signature == n.Signature
	})
	if n.Kind.IsBlockPage() || n.Kind == Unnamed && (replacesStored || h.served == 0) {
		return
	}
	h.lease.Remember(queue.Signatures{NotFound: n.Signature, BlockPage: h.lease.Signatures().BlockPage})
	for _, u := range t.URLs.Known(h.sighted[n.Signature]) { // these were taken for pages
		if u.State.HasPage() && u.Kind < store.MovedSeed {
			u.FetchInFull()
			t.URLs.Save(u)
		}
	}
}
