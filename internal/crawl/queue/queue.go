// Package queue says which URL is next.
//
// It has two halves. The [Queue] lives in the store: it takes in links, applies the scope and the
// learned rules, and lends out URLs of the hosts that this worker has leased. The [Scheduler] lives
// in memory: it says when each of those may be asked for, and retries faults.
//
// The invariant: a URL stays due in the store until the transaction that records its outcome
// commits, and a host is leased to one worker at a time. So a kill repeats only what was not yet
// recorded, and one scheduler answers for a host's politeness.
package queue

import (
	"log/slog"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/protocol/scope"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Queue is one worker's view of the stored queue. What it holds in memory mirrors the store, and
// must be forgotten when a transaction fails. It is not safe for concurrent use. Each part uses only
// those above it.
type Queue struct {
	Rules  *Rules
	Member *Member
	Intake *Intake
	Lender *Lender

	config *config.Config
	log    *slog.Logger
}

// New returns the queue of a worker that has not joined yet.
func New(cfg *config.Config, shared bool, log *slog.Logger) *Queue {
	rules := &Rules{config: cfg, resolver: weburl.Resolver{Ignore: cfg.Scope.IgnoreParams, Routes: true}}
	rules.followOnly, _ = weburl.Compile(cfg.Scope.FollowOnly...) // the settings are valid
	member := &Member{config: cfg, shared: shared}
	intake := &Intake{config: cfg, log: log, rules: rules, member: member}
	lender := &Lender{config: cfg, rules: rules, member: member, intake: intake}
	q := &Queue{Rules: rules, Member: member, Intake: intake, Lender: lender, config: cfg, log: log}
	q.Forget()
	return q
}

// Forget drops all that mirrors the store. The next batch joins as a new worker.
func (q *Queue) Forget() {
	q.Rules.lastRoot = 0
	q.Rules.scope, _ = scope.New(q.config.Scope.Include, q.config.Scope.Exclude) // the settings are valid
	q.Rules.typed.reset(q.config.Scope.Include)

	q.Member.mustJoin, q.Member.mustBeAlone = true, false
	q.Member.leases = map[int64]*Lease{}

	q.Intake.seen = frontier.NewSeen(q.config.Frontier.ExpectedURLs)
	q.Intake.lastURL, q.Intake.found, q.Intake.delivered = 0, nil, map[int64]bool{}
	q.Intake.widening.forget()

	q.Lender.lentNew = 0
}

// Begin begins the transaction of a batch, which was started at began. [Lender.Lend] completes the reply.
func (q *Queue) Begin(t *store.Tx, batch *Batch, began time.Time) (Reply, error) {
	reply, err := q.Member.renew(t, batch, began)
	if err == nil {
		q.Intake.CatchUp(t)
		q.Rules.noteOtherSettings(t)
	}
	return reply, err
}

// CatchUp takes in what earlier runs and other workers have stored.
func (in *Intake) CatchUp(t *store.Tx) {
	if !in.member.shared {
		in.lastURL = t.URLs.KeysAfter(in.lastURL, func(key weburl.Key) { in.seen.Note(key) })
	}
	for roots := t.Roots.After(in.rules.lastRoot); len(roots) > 0; roots = t.Roots.After(in.rules.lastRoot) {
		for _, root := range roots {
			in.rules.useRoot(root.URL, root.Typed)
			in.rules.lastRoot = root.ID
		}
	}
}
