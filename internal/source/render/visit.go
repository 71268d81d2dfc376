package render

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/source/fetch"
)

//go:embed page.js
var pageScript string

// readingTime is for reading a page as it stands, once render.timeout is over.
const readingTime = 3 * time.Second

// visit is one page in a tab.
type visit struct {
	tab     *tab
	shell   *model.Response
	network Network
	config  *config.Config

	ctx      context.Context
	end      context.CancelCauseFunc // with a reason, or a navigation
	deadline time.Time
	heldUp   time.Duration // by which it was put off
	hangs    *time.Timer   // ends the visit a while after the deadline
	world    runtime.ExecutionContextID
	warning  string // of what was not read

	mu        sync.Mutex
	hasShell  bool // the browser has been given it
	isOver    bool
	inFlight  int
	lastEnded time.Time // of a request
	answering sync.WaitGroup

	syncing                sync.Mutex
	tabCookies, jarCookies []*http.Cookie // as of the last sync
}

// navigation is how a visit ends when a script leaves for another page.
type navigation struct{ url string }

func (n navigation) Error() string { return "the page has left for " + n.url }

func (v *visit) run(ctx context.Context) *model.Response {
	v.ctx, v.end = context.WithCancelCause(ctx)
	v.deadline = time.Now().Add(v.config.Render.Timeout)
	v.hangs = time.AfterFunc(v.config.Render.Timeout+readingTime, func() { v.end(reason.ScriptHangs) })
	v.tab.visit.Store(v)
	defer v.finish()

	v.syncCookies()
	html, err := v.read()
	v.syncCookies() // A script may set one just before it leaves for another page.
	if cause := context.Cause(v.ctx); cause != nil {
		err = cause
	}
	if to, ok := errors.AsType[navigation](err); ok {
		return redirect(v.shell, to.url)
	}
	if err != nil {
		return failed(v.shell, err)
	}
	header := v.shell.Header.Clone()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Del("Etag") // The shell's validators say nothing about what its scripts fetch.
	header.Del("Last-Modified")
	return &model.Response{URL: v.shell.URL, Time: v.shell.Time, Status: v.shell.Status, Header: header, Body: html, Rendered: true, Warning: v.warning}
}

func (v *visit) finish() {
	v.hangs.Stop()
	v.end(nil)
	v.tab.visit.Store(nil)
	v.mu.Lock()
	v.isOver = true
	v.mu.Unlock()
	v.answering.Wait()
}

func redirect(shell *model.Response, to string) *model.Response {
	return &model.Response{URL: shell.URL, Time: shell.Time, Status: http.StatusFound, Header: http.Header{"Location": {to}}, Rendered: true}
}

func failed(shell *model.Response, err error) *model.Response {
	if _, hasReason := errors.AsType[reason.Reason](err); !hasReason {
		err = reason.BrowserFault.With(fmt.Sprintf("%.200s", err))
	}
	return &model.Response{URL: shell.URL, Time: shell.Time, Status: shell.Status, Err: err}
}

// read opens the page, and returns its HTML when it is ready.
func (v *visit) read() ([]byte, error) {
	if err := v.open(); err != nil {
		return nil, err
	}
	ready, err := v.awaitReady()
	if err != nil {
		return nil, err
	}
	if v.hasMovedTo(ready.URL) {
		return nil, navigation{url: ready.URL}
	}
	html, err := v.markup()
	if err != nil {
		return nil, err
	}
	hasMore, err := v.scrollThrough(ready)
	if err == nil && hasMore {
		html, err = v.markup()
	}
	if err != nil {
		return nil, err
	}
	_, err = evaluate[bool](v, "forget()")
	return html, err
}

// hasMovedTo reports whether a script has taken the page to another route or path without leaving
// it. A new path counts only if the server knows it, or the page could never be fetched there.
func (v *visit) hasMovedTo(address string) bool {
	url, err := weburl.Resolver{Routes: true}.Resolve("", address)
	if err != nil {
		return false
	}
	if withoutQuery(weburl.Resource(url)) == withoutQuery(weburl.Resource(v.shell.URL)) {
		return withoutQuery(weburl.Route(url)) != withoutQuery(weburl.Route(v.shell.URL))
	}
	asPage := fetch.Script{Method: http.MethodGet, Header: http.Header{"Accept": {"text/html"}}}
	response := v.network.Fetch(v.ctx, Request{URL: weburl.Resource(url), Script: asPage})
	if response.Release != nil {
		response.Release()
	}
	return response.Err == nil && response.Status == http.StatusOK
}

func withoutQuery(url string) string {
	page, _ := weburl.CutQuery(url)
	return page
}

func (v *visit) open() error {
	opened, err := cdp.Call(v.ctx, v.tab.session, page.Navigate, page.NavigateParams{URL: v.shell.URL})
	if err != nil {
		return err
	}
	if opened.ErrorText != "" {
		return errors.New(opened.ErrorText)
	}
	world, err := cdp.Call(v.ctx, v.tab.session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: v.tab.frame})
	if err != nil {
		return err
	}
	v.world = world.ExecutionContextID
	_, err = evaluate[bool](v, pageScript+listsScript+"; true")
	return err
}

func (v *visit) markup() ([]byte, error) {
	limit := int64(v.config.Fetch.MaxBody)
	html, err := evaluate[string](v, fmt.Sprintf("markup(%d)", limit))
	if err == nil && (html == "" || int64(len(html)) > limit) {
		err = reason.TooLarge(limit)
	}
	return []byte(html), err
}

// evaluate returns the value of an expression in the world of page.js.
func evaluate[T any](v *visit, expression string) (value T, err error) {
	params := runtime.EvaluateParams{Expression: expression, ContextID: v.world, ReturnByValue: new(true), AwaitPromise: new(true)}
	answer, err := cdp.Call(v.ctx, v.tab.session, runtime.Evaluate, params)
	if err != nil {
		return value, err
	}
	if answer.ExceptionDetails != nil {
		return value, errors.New(answer.Result.Description)
	}
	err = json.Unmarshal(answer.Result.Value, &value)
	return value, err
}
