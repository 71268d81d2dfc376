// Package render shows a fetched page in Chromium, and returns what its scripts made of it.
//
// The invariant: the browser has no network. It is started with a proxy that does not exist and
// resolves no address, so whatever it tries by itself fails. A page's requests are paused over the
// DevTools protocol, and answered from a [Network] or refused.
package render

import (
	"context"
	"fmt"
	"sync"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/source/fetch"
)

// A tab and the browser are started afresh after so many pages, since neither gives all memory back.
const (
	pagesPerTab     = 20
	pagesPerProcess = 500
)

// Network makes the requests of one page. It is safe for concurrent use.
type Network interface {
	Fetch(ctx context.Context, request Request) *model.Response

	// Cookies returns those of the page.
	Cookies() fetch.PageCookies

	// IsHeldUp reports whether the page waits only for the requests of other pages.
	IsHeldUp() bool

	// NoteUnusable tells of a response that the browser did not take.
	NoteUnusable(url string, why reason.Reason)
}

// Request is one that a page makes. Its URL is spelled as the browser does.
type Request struct {
	URL    string
	Script fetch.Script
	IsCode bool // a script or a style sheet, which other pages will want too
}

// Browser is safe for concurrent use.
type Browser struct {
	config  *config.Config
	program string
	tabs    chan struct{} // holds a token for each tab in use

	mu      sync.Mutex
	process *process // where the next page goes
}

// Start finds and starts the browser that the settings name. Pages see cfg.Fetch.UserAgent.
func Start(cfg *config.Config) (*Browser, error) {
	program, err := Find(cfg.Render.Browser)
	if err != nil {
		return nil, &config.Error{Key: "render.browser", Err: err}
	}
	removeStaleProfiles()
	b := &Browser{config: cfg, program: program, tabs: make(chan struct{}, cfg.Render.Tabs)}
	b.process, err = launch(program, cfg)
	if err != nil {
		return nil, fmt.Errorf("start %s (render.browser): %w", program, err)
	}
	return b, nil
}

// Close ends the browser and removes its profile. No page may be under way.
func (b *Browser) Close() { b.process.leave() }

// Render returns the response that a server would have sent, had it run the scripts of the shell
// itself: a page, a redirect, or an Err. The error is set only when no page can be rendered any more.
func (b *Browser) Render(ctx context.Context, shell *model.Response, network Network) (*model.Response, error) {
	select {
	case b.tabs <- struct{}{}:
		defer func() { <-b.tabs }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for isRetry := false; ; isRetry = true {
		p, err := b.enter()
		if err != nil {
			return nil, err
		}
		response := b.renderIn(ctx, p, shell, network)
		diedWithBrowser := response.Err != nil && p.isDead()
		p.leave()
		if !diedWithBrowser || isRetry || ctx.Err() != nil {
			return response, ctx.Err()
		}
	}
}

// enter returns the process for one more page. The page must leave it again.
func (b *Browser) enter() (*process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process.isDead() || b.process.entered >= pagesPerProcess {
		fresh, err := launch(b.program, b.config)
		if err != nil {
			return nil, fmt.Errorf("restart %s: %w", b.program, err)
		}
		b.process.leave()
		b.process = fresh
	}
	b.process.entered++
	b.process.users.Add(1)
	return b.process, nil
}

func (b *Browser) renderIn(ctx context.Context, p *process, shell *model.Response, network Network) *model.Response {
	t, err := p.takeTab()
	if err != nil {
		return failed(shell, err)
	}
	v := &visit{tab: t, shell: shell, network: network, config: b.config}
	response := v.run(ctx)
	t.pages++
	if response.Err == nil && t.pages < pagesPerTab && t.clear(shell.URL) == nil {
		p.idle <- t
	} else {
		t.close()
	}
	return response
}
