package crawl

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/source/render"
)

// What one rendered page may fetch, beyond the cache: requests, and bytes in units of fetch.max_body.
const (
	maxPageRequests = 500
	maxPageBodies   = 4
)

// gateway is the network of one rendered page, under the crawl's rules. The browser follows
// redirects itself, so each hop comes through here.
type gateway struct {
	crawl *crawl
	slots slotDesk
	page  string

	missing *missingParts

	mu              sync.Mutex
	requests, bytes int
	open, sending   int          // requests without an answer, and those of them that a host is working on
	putOff          *queue.Fault // why the page is to be asked for again: its host has asked to wait, or its login has failed
}

func (g *gateway) IsHeldUp() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.open > 0 && g.sending == 0
}

func (g *gateway) Cookies() fetch.PageCookies {
	return g.crawl.fetcher.Cookies(fetch.Request{URL: g.page, HTTPSeed: g.crawl.queue.Rules.HasHTTPSeed(g.page)})
}

func (g *gateway) count(counter *int, by int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	*counter += by
}

func (g *gateway) Fetch(ctx context.Context, r render.Request) *model.Response {
	canonical, err := weburl.Resolver{}.Resolve("", r.URL)
	if err != nil {
		return &model.Response{Err: err}
	}
	g.count(&g.open, 1)
	defer g.count(&g.open, -1)

	// The path and query stay as the page has spelled them, with all their parameters.
	request := g.requestFor(weburl.Origin(canonical) + weburl.Path(r.URL))
	request.Script = &r.Script
	request.Script.Anonymous = siteOf(canonical) != siteOf(g.page)
	fetchAnew := func() *model.Response { return g.fetchIfAllowed(ctx, request, canonical) }

	var response *model.Response
	if r.IsCode && r.Script.Method == http.MethodGet {
		key := fmt.Sprint(request.URL, " ", r.Script.Anonymous, " ", r.Script.Header.Get("Origin"))
		response = g.crawl.code.get(ctx, key, fetchAnew)
	} else {
		response = fetchAnew()
	}
	g.noteFault(ctx, canonical, response)
	return response
}

func (g *gateway) requestFor(url string) fetch.Request {
	limit := int64(g.crawl.config.Fetch.MaxBody)
	return fetch.Request{URL: url, Trusted: g.crawl.queue.Rules.IsTyped(url), Limit: func(string, []byte) (int64, error) { return limit, nil }}
}

// siteOf returns the registered domain of a URL's host, or the host's name if it has none.
func siteOf(url string) string {
	name := weburl.Hostname(weburl.Host(url))
	if _, err := netip.ParseAddr(name); err == nil {
		return name
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(name); err == nil {
		return site
	}
	return name
}

func refusal(why reason.Reason) *model.Response {
	return &model.Response{Err: &fetch.Error{Kind: fetch.Permanent, Reason: why}}
}

func (g *gateway) fetchIfAllowed(ctx context.Context, request fetch.Request, canonical string) *model.Response {
	if why := g.spend(); why != "" {
		return refusal(why)
	}
	if len(g.crawl.config.Fetch.Hosts) > 0 && weburl.IsLogout(canonical) {
		return refusal(reason.Logout)
	}
	rules, err := g.rulesOf(ctx, weburl.Origin(canonical))
	if err != nil {
		return &model.Response{Err: err}
	}
	if !rules.Allowed(weburl.Path(canonical)) {
		return refusal(reason.Disallowed)
	}
	response := g.sendPatiently(ctx, request)
	g.count(&g.bytes, len(response.Body))
	return response
}

// spend counts a request, or returns the limit that the page has reached.
func (g *gateway) spend() reason.Reason {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.requests++
	maxBytes := maxPageBodies * int(g.crawl.config.Fetch.MaxBody)
	switch {
	case g.requests > maxPageRequests:
		return reason.TooManyParts.With(fmt.Sprint(maxPageRequests, " requests"))
	case g.bytes > maxBytes:
		return reason.TooManyParts.With(fmt.Sprint(maxBytes, " bytes"))
	}
	return ""
}

// sendPatiently repeats a GET once after a passing fault of the page's own site. Trackers that
// cannot be reached are too common to wait for.
func (g *gateway) sendPatiently(ctx context.Context, request fetch.Request) *model.Response {
	response := g.send(ctx, request)
	fault := passingFault(response)
	politeness := g.crawl.config.Politeness
	isSafe := request.Script.Method == http.MethodGet && !request.Script.Anonymous
	if fault == nil || fault.Wait > 0 || politeness.Retries == 0 || !isSafe {
		return response
	}
	select {
	case <-time.After(politeness.RetryDelay):
		return g.send(ctx, request)
	case <-ctx.Done():
		return response
	}
}

// send makes a request as one of those that its host may have in flight.
func (g *gateway) send(ctx context.Context, request fetch.Request) *model.Response {
	giveBack, err := g.slots.borrow(ctx, request.URL)
	if err != nil {
		return &model.Response{Err: &fetch.Error{Kind: fetch.Passing, Reason: reason.Of(err)}}
	}
	defer giveBack()
	g.count(&g.sending, 1)
	defer g.count(&g.sending, -1)
	if request.Script == nil {
		return g.crawl.fetch(ctx, request) // a robots.txt
	}
	response, loginFault := g.crawl.fetchLoggedIn(ctx, request, g.slots)
	if loginFault == nil {
		return response
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if ctx.Err() == nil && weburl.Host(request.URL) == weburl.Host(g.page) {
		g.putOff = loginFault
	}
	return &model.Response{Err: &fetch.Error{Kind: fetch.Passing, Reason: loginFault.Reason}}
}

func (g *gateway) noteFault(ctx context.Context, url string, response *model.Response) {
	if response.Err == nil && response.Status < http.StatusBadRequest {
		return
	}
	fault := faultOf(response)
	if ctx.Err() != nil {
		fault.Reason = reason.StillLoading
	}
	mayPass := passingFault(response) != nil
	g.missing.note(url, fault, mayPass)

	g.mu.Lock()
	defer g.mu.Unlock()
	mustWait := mayPass && (fault.Wait > 0 || fault.Reason == reason.MustWait)
	if mustWait && weburl.Host(url) == weburl.Host(g.page) {
		g.putOff = fault
	}
}

func (g *gateway) NoteUnusable(url string, why reason.Reason) {
	const mayPass = false
	if canonical, err := (weburl.Resolver{}).Resolve("", url); err == nil {
		g.missing.note(canonical, &queue.Fault{Reason: why}, mayPass)
	}
}

// rulesOf returns what an origin's robots.txt says. The files that are fetched here stay out of the
// scheduler's cache, which would then never see their sitemaps.
func (g *gateway) rulesOf(ctx context.Context, origin string) (*robots.Rules, error) {
	c := g.crawl
	if !c.config.Politeness.Robots {
		return &robots.Rules{}, nil
	}
	if rules := c.robots.Get(origin, time.Now()); rules != nil {
		return rules, nil
	}
	done, err := c.robotsTurns.take(ctx, origin)
	if err != nil {
		return nil, &fetch.Error{Kind: fetch.Passing, Reason: reason.StillLoading}
	}
	defer done()
	if rules := c.robotsOfParts.Get(origin, time.Now()); rules != nil {
		return rules, nil
	}
	rules, err := g.fetchRules(ctx, origin+"/robots.txt")
	if err == nil {
		c.robotsOfParts.Put(origin, rules, time.Now(), 0)
	}
	return rules, err
}

func (g *gateway) fetchRules(ctx context.Context, url string) (*robots.Rules, error) {
	for hops := 0; ; hops++ {
		response := g.send(ctx, robotsRequest(url, g.crawl.queue.Rules.IsTyped(url)))
		release(response)
		if isUnreachable(response) {
			fault := faultOf(response)
			if fault.Permanent {
				return nil, &fetch.Error{Kind: fetch.Permanent, Reason: fault.Reason}
			}
			return nil, &fetch.Error{Kind: fetch.Passing, Reason: reason.RobotsFault.Because(fault.Reason)}
		}
		file := g.crawl.readRobots(response)
		if file.MovedTo == "" || hops == robots.MaxRedirects {
			return file.Rules, nil
		}
		url = file.MovedTo
	}
}
