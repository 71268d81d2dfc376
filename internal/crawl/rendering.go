package crawl

import (
	"context"
	"slices"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// wantsBrowser reports whether an answer's page is to be rendered or, without a browser, ought to be.
// A bot challenge never is: it is a block page, and thresh does not try to get past it.
func (c *crawl) wantsBrowser(a *screen.Answer) bool {
	d := a.Draft
	switch {
	case d.Page == nil, d.Page.Format != document.HTML, a.Placeholder != nil && a.Placeholder.Kind == screen.Challenge:
		return false
	case c.config.Render.Mode == "always", d.Doc.Need >= document.NeedsText, weburl.Route(a.Task.Row.URL) != "":
		return true
	case a.Task.Row.WasRendered && d.Doc.HasScript: // Nothing else shows that it has added to a long text.
		return true
	case d.Doc.Need == document.NeedsMenu && a.Task.Row.Depth == 0: // One menu shows the way to all pages.
		return true
	}
	return d.Doc.Need > document.NeedsNothing && !leadsOn(d)
}

// leadsOn reports whether a page shows a link to another of its host. Those in its head, as to its translations, have no text.
func leadsOn(d *ingest.Draft) bool {
	host := weburl.Host(d.Page.URL)
	return slices.ContainsFunc(d.Links, func(l document.Link) bool { return l.Text != "" && l.URL != d.Page.URL && weburl.Host(l.URL) == host })
}

// leaveUnrendered marks an answer's page for a later run that has a browser.
func leaveUnrendered(a *screen.Answer) {
	markLacking(a, reason.NeedsScripts)
	a.Draft.Rule = model.ByRendering
	a.Draft.ETag = "" // or a 304 would clear the mark
	a.Draft.Modified = ""
}

// markLacking says why a page is not what its scripts would make of it. That many URLs give such a
// page is no sign of "not found".
func markLacking(a *screen.Answer, why reason.Reason) {
	d := a.Draft
	d.LacksScripts = true
	d.Reason = why
	if a.Placeholder != nil && a.Placeholder.Kind == screen.Unnamed {
		a.Placeholder = nil
	}
}

// render gives an answer the draft of its page as the browser shows it. It has that of the shell so far.
func (c *crawl) render(ctx context.Context, r *queue.Request, a *screen.Answer, shell *model.Response, slots slotDesk) error {
	network := &gateway{crawl: c, slots: slots, page: r.URL, missing: newMissingParts(r.URL, a.Task.Row.Missing)}
	response, err := c.options.Browser.Render(ctx, shell, network)
	if err != nil {
		return err
	}
	r.Fault = network.putOff
	if r.Fault != nil {
		a.Draft = nil
		return nil
	}
	if response.Err != nil && a.Draft.Page.Words > 0 {
		markLacking(a, reason.ReadUnrendered.Because(reason.Of(response.Err)))
		return nil
	}
	err = c.parsers.run(ctx, a, response, func() *ingest.Draft { return c.writer.Draft(ctx, response) })
	if err == nil && response.Err == nil {
		noteMissing(a, network.missing.all())
	}
	return err
}

// noteMissing tells of the requests without which a rendered page may not be whole. The screen weighs
// them against a stored page. A page that a passing fault has left blank has failed, and so has a new one that
// shows only an error message.
func noteMissing(a *screen.Answer, m model.Missing) {
	a.Draft.Missing = m
	if a.Draft.Page == nil {
		return
	}
	isBlank := a.Draft.Page.Words == 0
	isFirstText := !a.Task.Row.WasPage
	isMessage := isFirstText && m.IsOwn && ingest.SeemsErrorMessage(nil, a.Draft)
	switch {
	case m.MayPass && (isBlank || isMessage):
		links := a.Draft.Links
		a.Fail(m.Why)
		a.Draft.Links = links
	case isBlank && m.Why != "", m.MayPass && m.IsOwn:
		markLacking(a, m.Why)
	}
}
