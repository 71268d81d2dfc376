// Package login gets a session through a site's login form, and keeps it.
//
// Sites show a lost session in many ways: 401, 403, 404, a redirect, or a login page served as 200. Each
// can also be a page's true answer. So one question decides: does the witness still look as it did? The
// witness is a page that looked different with and without the cookies of the login (look.go). Finding one
// proves that the login has worked.
//
// The invariant: while a session is checked or renewed, none of its other requests is in flight. So no late
// answer overwrites the new cookies, and many refusals at once lead to one login.
package login

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"os"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/source/fetch"
)

// Network makes requests, one after the other, in the place that a page has among its host's.
type Network interface {
	// Fetch makes the request whose turn it is.
	Fetch(ctx context.Context, request fetch.Request) *model.Response

	// FetchLater waits for a further turn.
	FetchLater(ctx context.Context, request fetch.Request) *model.Response
}

// Setback is a fault of one of the login's requests that may pass.
type Setback struct{ Response *model.Response }

func (Setback) Error() string { return "the login met a fault that may pass" }

// Sessions holds a session for each entry of fetch.hosts that has a login form.
type Sessions struct{ byHost fetch.HostTable[Session] }

// New returns sessions that log in when they are first used. The settings must be valid.
func New(settings config.Fetch, log *slog.Logger) *Sessions {
	all := &Sessions{byHost: fetch.HostTable[Session]{}}
	for _, host := range settings.Hosts {
		s := &Session{all: all, host: host, maxBody: int64(settings.MaxBody), log: log, gate: semaphore.NewWeighted(alone)}
		if host.LoginForm != "" {
			s.formURL, _ = resolve("", host.LoginForm)
			s.password = os.Getenv(host.PasswordEnv)
		}
		all.byHost.Add(host.Host, s)
	}
	return all
}

// For returns the session of a canonical URL, or nil.
func (all *Sessions) For(url string) *Session {
	if s := all.byHost.Find(url); s != nil && s.formURL != "" {
		return s
	}
	return nil
}

// The weights with which a session's gate is entered.
const (
	beside = 1
	alone  = math.MaxInt32
)

// Session is the login of one entry. It is safe for concurrent use.
type Session struct {
	all               *Sessions
	host              config.Host
	formURL, password string
	maxBody           int64
	log               *slog.Logger

	expectsLogout atomic.Bool // pages have been offering to log out

	// What follows changes only while the gate is entered alone.
	gate          *semaphore.Weighted
	isIn          bool
	logins        int // that have worked
	witness       witness
	passwordField string // its name in the form
	isSent        bool   // the password has left, whatever came of it
	failure       error  // that has ended all tries
}

// Fetch returns the answer that a request gets within a live session. The error is a [Setback], or else
// a [reason.Reason] for which the run has given up on the login.
func (s *Session) Fetch(ctx context.Context, network Network, request fetch.Request) (*model.Response, error) {
	v := &visit{Session: s, network: network, request: request, hasTurn: true}
	if err := v.enter(ctx, beside); err != nil {
		return nil, err
	}
	logins := s.logins
	var response *model.Response
	inDoubt := true
	if s.isIn {
		response, inDoubt = v.ask(ctx)
	}
	s.gate.Release(beside)
	if !inDoubt {
		return response, nil
	}

	if err := v.enter(ctx, alone); err != nil {
		return nil, err
	}
	defer s.gate.Release(alone)
	if !s.isIn || s.logins != logins {
		response = nil // It is of a session that has ended.
	}
	return v.resolve(ctx, response)
}

// visit is one request, with those that it takes to get its answer.
type visit struct {
	*Session
	network Network
	request fetch.Request
	hasTurn bool // a request may start at once
}

func (v *visit) enter(ctx context.Context, weight int64) error {
	if v.gate.TryAcquire(weight) {
		return nil
	}
	v.hasTurn = false
	if err := v.gate.Acquire(ctx, weight); err != nil {
		return Setback{Response: &model.Response{Err: &fetch.Error{Kind: fetch.Passing, Reason: reason.StillLoading}}}
	}
	return nil
}

func (v *visit) send(ctx context.Context, request fetch.Request) *model.Response {
	if v.hasTurn {
		v.hasTurn = false
		return v.network.Fetch(ctx, request)
	}
	return v.network.FetchLater(ctx, request)
}

// resolve checks the session behind an answer that is in doubt, and gets another answer where that is
// needed or there is none. It logs in at most once.
func (v *visit) resolve(ctx context.Context, response *model.Response) (*model.Response, error) {
	for isFresh := false; !isFresh; response = nil {
		if isFresh = !v.isIn; isFresh {
			if err := v.renew(ctx); err != nil {
				return nil, err
			}
		}
		if response == nil {
			var inDoubt bool
			if response, inDoubt = v.ask(ctx); !inDoubt {
				return response, nil
			}
		}
		isAlive, err := v.check(ctx)
		if ctx.Err() == nil { // A rendered page that stops waiting says nothing of the session.
			v.isIn = isAlive
		}
		if err != nil {
			return nil, err
		}
		if isAlive {
			v.expectsLogout.Store(v.expectsLogout.Load() && !isHTML(response)) // This part of the site may have no such link.
			return response, nil
		}
	}
	return &model.Response{URL: v.request.URL, Err: &fetch.Error{Kind: fetch.Permanent, Reason: reason.EndsSession}}, nil
}

// ask makes the visit's own request, and reports whether a lost session could explain the answer.
func (v *visit) ask(ctx context.Context) (response *model.Response, inDoubt bool) {
	response = v.send(ctx, v.request)
	if response.Err != nil || fetch.IsPassing(response.Status) {
		return response, false
	}
	l := lookOf(response, v.passwordField)
	if v.request.Script == nil && l.hasLogout {
		v.expectsLogout.Store(true)
	}
	if inDoubt = v.witness.isLoggedOut(l, v.request.Script == nil && v.expectsLogout.Load()); inDoubt {
		release(response) // The check may need the budget.
	}
	return response, inDoubt
}

// check reports whether the session is alive.
func (v *visit) check(ctx context.Context) (bool, error) {
	response, err := v.exchange(ctx, v.get(v.witness.url))
	return err == nil && v.witness.confirms(lookOf(response, v.passwordField)), err
}

// renew logs in, unless that has failed for good before.
func (v *visit) renew(ctx context.Context) error {
	if v.failure != nil {
		return v.failure
	}
	err := v.logIn(ctx)
	if _, mayPass := errors.AsType[Setback](err); mayPass {
		return err
	}
	if err != nil {
		v.failure = err
		return err
	}
	v.isIn = true
	v.logins++
	v.expectsLogout.Store(v.witness.in.hasLogout)
	message := "logged in"
	if v.logins > 1 {
		message = "logged in again, since the session had ended"
	}
	v.log.Info(message, "url", withoutQuery(v.formURL))
	return nil
}

func release(response *model.Response) {
	if response.Release != nil {
		response.Release()
		response.Release = nil
	}
}
