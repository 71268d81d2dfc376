package render

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	intercept "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// tab shows one page after another. It has a browser context to itself, so that it shares neither
// storage nor a renderer process with another tab.
type tab struct {
	ctx     context.Context
	close   func()
	session *chromedp.Target
	frame   cdp.FrameID
	pages   int                   // that it has shown
	visit   atomic.Pointer[visit] // nil between pages
}

func openTab(parent context.Context) (*tab, error) {
	t := &tab{}
	t.ctx, t.close = chromedp.NewContext(parent,
		chromedp.WithNewBrowserContext(), chromedp.WithRuntimeDisabled(), chromedp.WithListener(t.onEvent))
	tooSlow := time.AfterFunc(startTime, t.close)
	defer tooSlow.Stop()
	if err := t.prepare(); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *tab) prepare() error {
	if err := chromedp.Do(t.ctx); err != nil {
		return err
	}
	c := chromedp.FromContext(t.ctx)
	t.session = c.Target
	t.frame = cdp.FrameID(c.Target.TargetID)

	// A page could flood the connection with the events of these.
	for _, disable := range []cdp.Command[cdp.Empty, cdp.Empty]{css.Disable, dom.Disable, log.Disable, network.Disable} {
		if _, err := cdp.Call(t.ctx, t.session, disable, cdp.Empty{}); err != nil {
			return err
		}
	}
	if _, err := cdp.Call(t.ctx, t.session, target.SetAutoAttach, target.SetAutoAttachParams{}); err != nil {
		return err
	}
	noDownloads := browser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: c.BrowserContextID}
	if _, err := cdp.Call(t.ctx, c.Browser, browser.SetDownloadBehavior, noDownloads); err != nil {
		return err
	}
	_, err := cdp.Call(t.ctx, t.session, intercept.Enable, intercept.EnableParams{})
	return err
}

// onEvent runs on the goroutine that reads the tab's messages, so it must not wait for one. The
// goroutines that it starts end with the tab at the latest.
func (t *tab) onEvent(event any) {
	v := t.visit.Load()
	switch e := event.(type) {
	case *intercept.EventRequestPaused:
		if v == nil || !v.take(e) {
			go t.refuse(e)
		}
	case *page.EventJavascriptDialogOpening:
		go t.dismiss(e)
	case *inspector.EventTargetCrashed:
		if v != nil {
			v.end(reason.TabCrashed)
		}
	}
}

// fulfil returns why the browser does not take an answer. The request is then still paused.
func (t *tab) fulfil(ctx context.Context, answer intercept.FulfillRequestParams) error {
	_, err := cdp.Call(ctx, t.session, intercept.FulfillRequest, answer)
	if err != nil && ctx.Err() == nil && !strings.Contains(err.Error(), "Invalid InterceptionId") {
		return reason.ReplyRefused.With(fmt.Sprintf("%.200s", err))
	}
	return nil // It was taken, or the page has gone on without it.
}

// The answers below fail only when the page has gone on without them.

func (t *tab) refuse(e *intercept.EventRequestPaused) {
	why := network.ErrorReasonBlockedByClient
	if e.ResourceType == network.ResourceTypeDocument {
		why = network.ErrorReasonAborted // Any other would put an error page in the page's place.
	}
	_, _ = cdp.Call(t.ctx, t.session, intercept.FailRequest, intercept.FailRequestParams{RequestID: e.RequestID, ErrorReason: why})
}

func (t *tab) dismiss(e *page.EventJavascriptDialogOpening) {
	mayLeave := e.Type == page.DialogTypeBeforeunload
	_, _ = cdp.Call(t.ctx, t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: mayLeave})
}

// clear leaves the page at url and forgets all that it has stored, so that only the jar's cookies
// pass from one page to the next.
func (t *tab) clear(url string) error {
	ctx, cancel := context.WithTimeout(t.ctx, endTime)
	defer cancel()
	if _, err := cdp.Call(ctx, t.session, page.Navigate, page.NavigateParams{URL: "about:blank"}); err != nil {
		return err
	}
	// The browser answers before the page has left. Its process does so only once the page's handlers have ended.
	if _, err := cdp.Call(ctx, t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}); err != nil {
		return err
	}
	if _, err := cdp.Call(ctx, t.session, network.ClearBrowserCookies, cdp.Empty{}); err != nil {
		return err
	}
	all := storage.ClearDataForOriginParams{Origin: weburl.Origin(url), StorageTypes: "all"}
	_, err := cdp.Call(ctx, t.session, storage.ClearDataForOrigin, all)
	return err
}
