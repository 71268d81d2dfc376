// Package fetch makes one HTTP request at a time through colly, and follows no redirect.
//
// Left to itself colly cuts bodies silently, re-encodes them, and gunzips by file name. So the
// transport reads the real response, and hands colly an empty one that carries only the cookies.
package fetch

import (
	"context"
	"net/http"
	"net/http/cookiejar"
	"time"

	"github.com/gocolly/colly/v2"
	"golang.org/x/net/publicsuffix"

	"github.com/thresh/thresh/config"
)

// Request is one GET.
type Request struct {
	URL            string
	ETag, Modified string // validators from an earlier response
	Trusted        bool   // the user named the host, so it may have a private address
	KeepRaw        bool   // fill Response.Raw
	Truncate       bool   // cut a body that is over the limit, rather than refuse it

	// Limit returns the most bytes to read of a 2xx body that starts with head, or an error to
	// leave it unread.
	Limit func(contentType string, head []byte) (int64, error)
}

// Response is what the server answered.
type Response struct {
	Status int
	Header http.Header
	Body   []byte // decompressed; empty unless the status is 2xx
	Raw    []byte // the body before decompression
}

// Client is safe for concurrent use.
type Client struct {
	collector *colly.Collector
	transport *transport
	timeout   time.Duration
}

// exchange travels in the context, from Get to the transport and back.
type exchange struct {
	Request
	response *Response
	err      error
}

type exchangeKey struct{}

// New returns a client. It reads the credentials that the settings name from the environment.
func New(settings config.Fetch, perHost int) (*Client, error) {
	t, err := newTransport(settings, perHost)
	if err != nil {
		return nil, err
	}
	client := &http.Client{
		Transport:     t,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	if settings.Cookies {
		if client.Jar, err = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}); err != nil {
			return nil, err
		}
	}
	c := &colly.Collector{}
	c.Init() // NewCollector would let COLLY_* variables override what follows
	c.AllowURLRevisit, c.ParseHTTPErrorResponse, c.IgnoreRobotsTxt = true, true, true
	c.UserAgent, c.MaxBodySize = settings.UserAgent, 0
	c.SetClient(client)
	return &Client{c, t, settings.Timeout}, nil
}

// Get fetches one URL. Its errors are of type [*Error], or come from Request.Limit. With an error
// in the body, the response is returned too.
func (c *Client) Get(ctx context.Context, r Request) (*Response, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	x := &exchange{Request: r}
	hop := c.collector.Clone() // a collector has one context
	hop.Context = context.WithValue(ctx, exchangeKey{}, x)
	header := http.Header{"Accept-Encoding": {"gzip, deflate, br, zstd"}, "Accept": {"text/html,application/xhtml+xml,*/*;q=0.8"}}
	if r.ETag != "" {
		header.Set("If-None-Match", r.ETag)
	}
	if r.Modified != "" {
		header.Set("If-Modified-Since", r.Modified)
	}
	if err := hop.Request(http.MethodGet, r.URL, nil, nil, header); err != nil {
		return nil, classify(err, false)
	}
	return x.response, x.err
}

// Close closes idle connections.
func (c *Client) Close() { c.transport.base.CloseIdleConnections() }
