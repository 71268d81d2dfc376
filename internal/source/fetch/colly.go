package fetch

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/gocolly/colly/v2"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Colly fetches through a colly collector. It is safe for concurrent use.
//
// colly carries the status and headers through its callbacks. Left to itself it would also keep a
// copy of each body, cut it silently, gunzip it by the path's ending, re-encode it and respell the
// path. Bodies are done right in body.go, and the callbacks below prevent the rest.
type Colly struct {
	collector   *colly.Collector
	transport   *transport
	credentials credentials
	timeout     time.Duration
	budget      *budget
}

// NewColly returns a fetcher. It reads the credentials that the settings name from the environment.
func NewColly(settings config.Fetch, perHost int, log *slog.Logger) (*Colly, error) {
	transport, err := newTransport(settings, perHost)
	if err != nil {
		return nil, err
	}
	credentials, err := newCredentials(settings.Hosts, log)
	if err != nil {
		return nil, err
	}
	client := &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}

	collector := &colly.Collector{}
	collector.Init() // NewCollector would let COLLY_* variables override what follows
	collector.UserAgent = settings.UserAgent
	collector.ParseHTTPErrorResponse = true
	collector.MaxBodySize = 0        // the transport limits bodies, and says when it does
	collector.AllowURLRevisit = true // the queue knows what was fetched
	collector.IgnoreRobotsTxt = true // and obeys robots.txt
	collector.SetClient(client)
	return &Colly{collector: collector, transport: transport, credentials: credentials, timeout: settings.Timeout, budget: newBudget()}, nil
}

// Close closes idle connections.
func (c *Colly) Close() { c.transport.base.CloseIdleConnections() }

// Fetch makes one request. The response's Err is an [*Error].
func (c *Colly) Fetch(ctx context.Context, request Request) *model.Response {
	response := &model.Response{URL: request.URL}
	request.URL = weburl.Resource(request.URL)
	x := &exchange{request: request, response: response, grant: c.credentials.grantFor(request), budget: c.budget, caller: ctx}
	c.visit(ctx, x)
	x.response.Time = time.Now()
	if x.body == nil {
		return x.response
	}
	defer x.body.wire.close()
	if x.response.Err == nil {
		if err := x.body.load(ctx, x.response); err != nil {
			x.fail(err)
		}
	}
	return x.response
}

// visit is the part of a request that depends on the host, and has the timeout.
func (c *Colly) visit(ctx context.Context, x *exchange) {
	ctx, clock, cancel := withStopwatch(ctx, c.timeout)
	defer cancel()
	x.clock = clock

	hop := c.collector.Clone() // a collector has one context, and each request needs its own
	hop.Context = context.WithValue(ctx, exchangeKey{}, x)
	hop.OnRequest(x.onRequest)
	hop.OnResponseHeaders(x.onResponseHeaders)
	hop.OnResponse(func(r *colly.Response) { x.response.Raw = r.Body }) // of a reply other than 2xx
	hop.OnError(func(_ *colly.Response, err error) {
		if errors.Is(err, context.Canceled) && ctx.Err() != nil {
			err = context.Cause(ctx) // HTTP/2 does not pass on the cause
		}
		x.fail(err)
	})
	if err := send(hop, x.request); err != nil && x.response.Err == nil {
		x.fail(err) // colly calls no callback for a URL that it cannot parse
	}
}

func send(hop *colly.Collector, r Request) error {
	if r.Script == nil {
		return hop.Visit(r.URL)
	}
	var body io.Reader
	if len(r.Script.Body) > 0 {
		body = bytes.NewReader(r.Script.Body)
	}
	header := http.Header{}
	maps.Copy(header, r.Script.Header)
	for _, ours := range []string{"User-Agent", "Cookie", "Host"} {
		header.Del(ours)
	}
	return hop.Request(r.Script.Method, r.URL, body, nil, header)
}

// exchange is one request with its response. The transport finds it in the request's context.
type exchange struct {
	request  Request
	response *model.Response
	grant    grant
	budget   *budget
	caller   context.Context // without the timeout
	clock    *stopwatch

	body            *pageBody   // nil unless the status is 2xx
	location        string      // of a redirect, which the transport takes past http.Client
	handshakeFailed atomic.Bool // set by the goroutine that dials
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

func (x *exchange) onRequest(r *colly.Request) {
	if ours, err := url.Parse(x.request.URL); err == nil {
		*r.URL = *ours // the URL is canonical, and colly has spelled it its own way
	}
	if !x.request.Trusted && isPrivateLiteral(r.URL.Hostname()) {
		x.response.Err = refusal(r.URL.Hostname())
		r.Abort()
		return
	}
	if x.request.Script == nil {
		r.Headers.Set("Accept", "text/html,application/xhtml+xml,*/*;q=0.8")
	}
	r.Headers.Set("Accept-Encoding", "gzip, deflate, br, zstd")
	if x.request.ETag != "" {
		r.Headers.Set("If-None-Match", x.request.ETag)
	}
	if x.request.Modified != "" {
		r.Headers.Set("If-Modified-Since", x.request.Modified)
	}
	for name, values := range x.grant.header {
		r.Headers.Set(name, values[0])
	}
}

func (x *exchange) onResponseHeaders(r *colly.Response) {
	x.response.Status = r.StatusCode
	x.response.Header = r.Headers.Clone()
	if x.location != "" {
		x.response.Header.Set("Location", x.location)
	}
	// colly re-encodes any body whose type names a charset, even a PDF.
	r.Headers.Del("Content-Type")
}

func (x *exchange) fail(err error) { x.response.Err = classify(err, x.response.Status != 0) }
