package queue

import (
	"crypto/rand"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// A "not found" page served as 200 is known by asking for a URL that cannot exist (Bar-Yossef, Broder,
// Kumar and Tomkins, "Sic transit gloria telae", 2004).
const (
	// A made-up URL is tried when this many URLs have given one notice, or one calls itself "not found".
	suspiciousSightings = 3
	maxSighted          = 1000
)

type probeState int

const (
	probeUnwanted probeState = iota
	probeWanted
	probeLent
	probeDone
)

func (d *doubts) isProbing() bool { return d.probeState == probeWanted || d.probeState == probeLent }

// isNotFound reports whether a task's notice is the one that the host gives for made-up URLs. A seed
// never is, since some hosts answer all of those with their front page.
func (l *lease) isNotFound(task *Task) bool {
	return task.Draft.Notice.Signature == l.memory.NotFound && task.Row.Kind < store.MovedSeed
}

func notFound(d *ingest.Draft) *ingest.Draft {
	failure := ingest.Failure(reason.NotFoundPage, d.Status)
	failure.Gone = true
	return failure
}

// suspectsNotFound reports whether a made-up URL is to be tried before a task's outcome is believed.
func (l *lease) suspectsNotFound(task *Task) bool {
	d, n := &l.doubts, task.Draft.Notice
	hasText := task.Draft.Page != nil && task.Draft.Page.Words > 0 || n.Kind == screen.NotFound
	if !hasText || l.isNotFound(task) || d.probeState == probeDone {
		return false
	}
	if d.sighted == nil || len(d.sighted) >= maxSighted {
		d.sighted = map[uint64][]string{}
	}
	if n.Kind != screen.NotFound && len(d.sighted[n.Signature])+1 < suspiciousSightings {
		d.sighted[n.Signature] = append(d.sighted[n.Signature], task.Row.URL)
		return false
	}
	d.wantProbe(task)
	return true
}

func (d *doubts) wantProbe(suspect *Task) {
	if d.probeState != probeUnwanted {
		return
	}
	madeUp := parentOf(suspect.Row.URL) + "thresh-404-" + strings.ToLower(rand.Text()[:10])
	d.probe = &Task{Row: &store.URL{URL: madeUp, Host: suspect.Row.Host}, trusted: suspect.trusted, isProbe: true}
	d.probeState = probeWanted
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

// recordProbe learns from the answer for a made-up URL. Behind a wall that is the wall, so it counts
// only if it calls itself "not found", or no stored page has turned into it.
func (q *Queue) recordProbe(t *store.Tx, l *lease, probe *Task) {
	l.doubts.probeState = probeDone
	if probe.Draft == nil || probe.Draft.Notice == nil || probe.Draft.Target != "" {
		return
	}
	n := probe.Draft.Notice
	replacesStored := slices.ContainsFunc(l.doubts.held, func(task *Task) bool {
		return task.replaces && task.Draft.Notice.Signature == n.Signature
	})
	if n.Kind.IsWall() || n.Kind == screen.Unnamed && (replacesStored || l.doubts.served == 0) {
		return
	}
	l.memory.NotFound = n.Signature
	l.changed = true
	for _, u := range t.URLs(l.doubts.sighted[n.Signature]) { // these were taken for pages
		if u.State.HasPage() && u.Kind < store.MovedSeed {
			fetchInFull(u)
			t.Save(u)
		}
	}
}
