package crawl

import (
	"context"
	"time"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/source/fetch"
)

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
