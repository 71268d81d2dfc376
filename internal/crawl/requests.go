package crawl

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/sitemap"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/store"
)

// robotsSitemapBytes bounds the sitemaps' URLs from one robots.txt. Each may repeat the file's own
// URL, which is long if a redirect made it so.
const robotsSitemapBytes = 4 * robots.MaxSize

// fetch makes every request of a crawl: for pages, robots.txt, sitemaps and a rendered page's parts.
func (c *crawl) fetch(ctx context.Context, request fetch.Request) *model.Response {
	request.HTTPSeed = c.queue.Rules.HasHTTPSeed(request.URL)
	return c.fetcher.Fetch(ctx, request)
}

// answer makes a request of any purpose, and gives it its result.
func (c *crawl) answer(ctx context.Context, r *queue.Request, slots slotDesk) answered {
	if r.Purpose == queue.ForPage && r.Task.IsCheck {
		c.checkLink(ctx, r, slots)
		return answered{request: r}
	}
	if r.Purpose == queue.ForPage {
		a := &screen.Answer{Task: r.Task}
		shell, err := c.visit(ctx, r, a, slots)
		return answered{request: r, answer: a, shell: shell, err: err}
	}
	response := c.fetch(ctx, robotsRequest(r.URL, r.Trusted)) // A probe needs no more than that.
	defer release(response)
	switch {
	case response.Err != nil, fetch.IsPassing(response.Status), r.Purpose == queue.ForRobots && isUnreachable(response):
		r.Fault = faultOf(response)
	case r.Purpose == queue.ForRobots:
		r.Robots = c.readRobots(response)
	}
	return answered{request: r}
}

func robotsRequest(url string, trusted bool) fetch.Request {
	limit := func(string, []byte) (int64, error) { return robots.MaxSize, nil }
	return fetch.Request{URL: url, Trusted: trusted, Truncate: true, Limit: limit}
}

// isUnreachable reports whether the answer for a robots.txt forbids everything (RFC 9309 section 2.3.1.4).
func isUnreachable(response *model.Response) bool {
	return response.Err != nil || fetch.IsPassing(response.Status) || response.Status/100 == 5
}

func release(response *model.Response) {
	if response.Release != nil {
		response.Release()
	}
}

func (c *crawl) pageRequest(r *queue.Request) fetch.Request {
	row := r.Task.Row
	request := fetch.Request{URL: r.URL, Trusted: r.Trusted, KeepRaw: c.options.WARC != nil}
	if row.State.HasPage() {
		request.ETag = row.ETag
		request.Modified = row.Modified
	}
	request.Limit = func(contentType string, head []byte) (int64, error) {
		if sitemap.Is(head, row.Kind != store.Link) {
			return sitemap.MaxSize, nil
		}
		_, err := read.Detect(head, contentType, r.URL)
		if err != nil && sitemap.MayBe(head) {
			return sitemap.MaxSize, nil
		}
		return int64(c.config.Fetch.MaxBody), err
	}
	return request
}

// passingFault returns a response's fault if trying again may help, or nil.
func passingFault(response *model.Response) *queue.Fault {
	if response.Err == nil && !fetch.IsPassing(response.Status) {
		return nil
	}
	if fault := faultOf(response); !fault.Permanent {
		return fault
	}
	return nil
}

func faultOf(response *model.Response) *queue.Fault {
	if failed, ok := errors.AsType[*fetch.Error](response.Err); ok {
		return &queue.Fault{Reason: failed.Reason, Permanent: failed.Kind == fetch.Permanent}
	}
	return &queue.Fault{Reason: reason.Status(response.Status), Status: response.Status, Wait: response.RetryAfter()}
}

func (c *crawl) archive(task *queue.Task, response *model.Response) error {
	if c.options.WARC != nil && response.Err == nil && (!task.IsGuess || isSitemap(task, response)) {
		return c.options.WARC.Write(response)
	}
	return nil
}

// readRobots follows RFC 9309 section 2.3.1: a file that is unavailable allows everything.
func (c *crawl) readRobots(response *model.Response) *queue.RobotsFile {
	file := &queue.RobotsFile{Rules: robots.Parse(response.Body, robots.Agent), Hash: xxh3.Hash(response.Body)}
	if location := response.Header.Get("Location"); location != "" && response.Status/100 == 3 {
		file.MovedTo, _ = c.resolver.Resolve(response.URL, location) // a bad one leaves the file unavailable
	}
	room := robotsSitemapBytes
	for _, ref := range file.Rules.Sitemaps {
		room -= len(response.URL) + len(ref)
		if room < 0 {
			break
		}
		if url, err := c.resolver.Resolve(response.URL, ref); err == nil {
			file.Sitemaps = append(file.Sitemaps, url)
		}
	}
	file.Rules.Sitemaps = nil // the rules are cached, and these may be many
	return file
}

func isSitemap(task *queue.Task, response *model.Response) bool {
	return response.Err == nil && response.Status == http.StatusOK && sitemap.Is(response.Body, task.Row.Kind != store.Link)
}

func (c *crawl) readSitemap(task *queue.Task, response *model.Response) *ingest.Draft {
	entries, fault := sitemap.Read(bytes.NewReader(response.Body), response.URL, response.Header.Get("Content-Type"))
	for _, entry := range entries {
		if url, err := c.resolver.Resolve(response.URL, entry.URL); err == nil {
			entry.URL = url
			task.Sitemap = append(task.Sitemap, entry)
		}
	}
	d := ingest.DraftOf(model.Outcome{State: model.Skipped, Reason: reason.Sitemap, Status: response.Status})
	if fault != nil {
		d.Outcome = model.Failure(reason.BrokenSitemap.With(strconv.Itoa(len(entries)), fault.Error()), response.Status)
	}
	listed := make([]document.Link, len(task.Sitemap))
	for i, entry := range task.Sitemap {
		listed[i] = document.Link{URL: entry.URL, Text: entry.Modified} // The next refresh compares the dates.
	}
	d.KeepLinks(listed)
	return d
}
