package crawl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/archive"
	"github.com/thresh/thresh/internal/corpus"
	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/robots"
	"github.com/thresh/thresh/internal/sitemap"
	"github.com/thresh/thresh/internal/store"
)

// After a worker has died, this many pages are read one at a time, each with a mark in the store.
// A page that a process dies of thus gathers strikes, and the pages beside it do not.
const (
	carefulPages = 200
	maxStrikes   = 3
)

type jobKind int

const (
	pageJob jobKind = iota
	robotsJob
	probeJob // asks whether the host is up
)

// job is one request, and what came of it.
type job struct {
	kind    jobKind
	host    *host
	url     string
	trusted bool

	result
	rules *robots.Rules
	moved string // where a robots.txt redirects to
	fault *fault
	err   error // ends the crawl
}

// fault is a failure that may pass, or any failure to get a robots.txt.
type fault struct {
	err    error
	status int
	wait   time.Duration // that the server asked for
}

type fetcher struct {
	corpus *corpus.Corpus
	client *fetch.Colly
	warc   *archive.Writer

	reading chan struct{} // bounds the pages that are parsed at once
	careful atomic.Int64
	alone   sync.RWMutex
}

func newFetcher(c *corpus.Corpus, client *fetch.Colly, warc *archive.Writer) *fetcher {
	return &fetcher{corpus: c, client: client, warc: warc, reading: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (f *fetcher) do(ctx context.Context, j *job) {
	request := fetch.Request{URL: j.url, Trusted: j.trusted, Truncate: true}
	request.Limit = func(string, []byte) (int64, error) { return robots.MaxSize, nil }
	if j.kind == pageJob {
		request = f.pageRequest(j)
	}
	res := f.client.Fetch(ctx, request)
	err := res.Err
	failed, _ := errors.AsType[*fetch.Error](err)
	switch {
	case failed != nil && (failed.Kind == fetch.Passing || failed.Kind == fetch.Unreachable || j.kind != pageJob):
		j.fault = &fault{err: err}
	case err == nil && fetch.IsPassing(res.Status), j.kind == robotsJob && res.Status/100 == 5:
		j.fault = &fault{corpus.StatusError(res.Status), res.Status, res.RetryAfter()}
	case j.kind == robotsJob:
		f.readRobots(j, res)
	case j.kind == pageJob:
		f.readPage(ctx, j, res, err)
	}
}

func (f *fetcher) pageRequest(j *job) fetch.Request {
	r := fetch.Request{URL: j.url, Trusted: j.trusted, KeepRaw: f.warc != nil}
	if j.task.State.HasPage() {
		r.ETag, r.Modified = j.task.ETag, j.task.Modified
	}
	r.Limit = func(contentType string, head []byte) (int64, error) {
		if j.task.isSitemap(head) {
			return sitemap.MaxSize, nil
		}
		_, err := read.Detect(head, contentType, j.url)
		return int64(f.corpus.Config.Fetch.MaxBody), err
	}
	return r
}

// readRobots follows RFC 9309 section 2.3.1: a file that is unavailable allows everything.
func (f *fetcher) readRobots(j *job, res *fetch.Response) {
	if location := res.Header.Get("Location"); res.Status/100 == 3 && location != "" {
		j.moved, _ = f.corpus.Resolver.Resolve(j.url, location) // a bad one leaves the file unavailable
	}
	j.rules, j.robots = robots.Parse(res.Body, robots.Agent), xxh3.Hash(res.Body)
	for _, ref := range j.rules.Sitemaps {
		j.addEntry(f.corpus, sitemap.Entry{URL: ref, Sitemap: true})
	}
	j.rules.Sitemaps = nil
}

func (j *job) addEntry(c *corpus.Corpus, e sitemap.Entry) {
	if url, err := c.Resolver.Resolve(j.url, e.URL); err == nil {
		j.entries = append(j.entries, sitemap.Entry{URL: url, Sitemap: e.Sitemap})
	}
}

func (f *fetcher) readPage(ctx context.Context, j *job, res *fetch.Response, err error) {
	record := &fetch.Response{URL: j.url, Time: time.Now(), Err: err}
	if j.fetched = true; res != nil {
		record.Status, record.Header, record.Body = res.Status, res.Header, res.Body
	}
	if f.warc != nil && err == nil {
		j.err = f.warc.Write(res)
	}
	f.reading <- struct{}{}
	defer func() { <-f.reading }()
	if err == nil && res.Status == http.StatusOK && j.task.isSitemap(res.Body) {
		f.readSitemap(j, record)
		return
	}
	if len(record.Body) == 0 || f.careful.Load() <= 0 {
		f.alone.RLock()
		defer f.alone.RUnlock()
		j.outcome = f.corpus.Interpret(ctx, record, true)
		return
	}
	f.alone.Lock()
	defer f.alone.Unlock()
	f.careful.Add(-1)
	j.err = errors.Join(j.err, f.corpus.Store.Write(ctx, func(t *store.Tx) error {
		if t.Strike(j.task.ID) >= maxStrikes {
			record.Err = fmt.Errorf("thresh died %d times while reading this page", maxStrikes)
		}
		return nil
	}))
	j.outcome = f.corpus.Interpret(ctx, record, true)
	j.err = errors.Join(j.err, f.corpus.Store.Write(context.WithoutCancel(ctx), func(t *store.Tx) error {
		t.Unstrike(j.task.ID)
		return nil
	}))
}

func (f *fetcher) readSitemap(j *job, record *fetch.Response) {
	entries, err := sitemap.Read(bytes.NewReader(record.Body))
	for _, e := range entries {
		j.addEntry(f.corpus, e)
	}
	j.outcome = &corpus.Outcome{State: store.Skipped, Reason: sitemapRead, Status: record.Status}
	if err != nil {
		j.outcome = corpus.Failure(fmt.Errorf("a sitemap, of which %d URLs were queued: %w", len(entries), err), record.Status)
	}
}
