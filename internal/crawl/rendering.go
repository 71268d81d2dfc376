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

// wantsBrowser reports whether a task's page is to be rendered or, without a browser, ought to be.
// A bot challenge never is: it is a wall, and thresh does not climb it.
func (c *crawl) wantsBrowser(task *queue.Task) bool {
	d := task.Draft
	switch {
	case d.Page == nil, d.Page.Format != document.HTML, d.Notice != nil && d.Notice.Kind == screen.Challenge:
		return false
	case c.config.Render.Mode == "always", d.Need >= document.NeedsText, weburl.Route(task.Row.URL) != "":
		return true
	case d.Need == document.NeedsMenu && task.Row.Depth == 0: // One menu shows the way to all pages.
		return true
	}
	return d.Need > document.NeedsNothing && !leadsOn(d)
}

// leadsOn reports whether a page links to another of its host.
func leadsOn(d *ingest.Draft) bool {
	host := weburl.Host(d.Page.URL)
	return slices.ContainsFunc(d.Links, func(l document.Link) bool { return l.URL != d.Page.URL && weburl.Host(l.URL) == host })
}

// leaveUnrendered marks a task's page for a later run that has a browser.
func leaveUnrendered(task *queue.Task) {
	markLacking(task, reason.NeedsScripts)
	task.Draft.Rule = model.ByRendering
	task.Draft.ETag = "" // or a 304 would clear the mark
	task.Draft.Modified = ""
}

// markLacking says why a page is not what its scripts would make of it. That many URLs give such a
// page is no sign of "not found".
func markLacking(task *queue.Task, why reason.Reason) {
	d := task.Draft
	d.LacksScripts = true
	d.Reason = why
	if d.Notice != nil && d.Notice.Kind == screen.Unnamed && !task.Row.State.HasPage() {
		d.Notice = nil
	}
}

// render gives a task the draft of its page as the browser shows it. It has that of the shell so far.
func (c *crawl) render(ctx context.Context, r *queue.Request, shell *model.Response, slots slotDesk) error {
	task := r.Task
	network := &gateway{crawl: c, slots: slots, page: r.URL}
	response, err := c.options.Browser.Render(ctx, shell, network)
	if err != nil {
		return err
	}
	r.Fault = network.askedToWait
	if r.Fault != nil {
		task.Draft = nil
		return nil
	}
	if response.Err != nil && task.Draft.Page.Words > 0 {
		markLacking(task, reason.ReadUnrendered.Because(reason.Of(response.Err)))
		return nil
	}
	err = c.parsers.run(ctx, task, response, func() { task.Draft = c.writer.Draft(ctx, response) })
	if err == nil && response.Err == nil {
		noteMissing(task, network.missing)
	}
	return err
}

// noteMissing tells of a request without which a rendered page may not be whole.
func noteMissing(task *queue.Task, part missingPart) {
	isBlank := task.Draft.Page != nil && task.Draft.Page.Words == 0
	switch {
	case isBlank && part.mayPass:
		links := task.Draft.Links
		task.Draft = ingest.Failure(part.why, task.Draft.Status)
		task.Draft.Links = links
	case isBlank && part.why != "", part.mayPass && part.isOwn && task.Draft.Page != nil:
		markLacking(task, part.why)
	case part.mayPass && part.isOwn && task.Row.State.HasPage(): // An error page may say noindex, or redirect.
		task.Draft = ingest.Failure(part.why, task.Draft.Status)
	}
}
