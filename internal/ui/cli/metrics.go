package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/thresh/thresh/crawler"
)

func (a *app) serveMetrics(ctx context.Context, address string, p *progress) (stop func(), err error) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	registry.MustRegister(prometheus.NewCounterFunc(
		prometheus.CounterOpts{Name: "thresh_fetched_total", Help: "URLs that this process has fetched and recorded."},
		func() float64 { return float64(p.latest.Load().Read) }))
	for state, count := range map[string]func(*crawler.Progress) int{
		"queued": func(p *crawler.Progress) int { return p.Queued }, "kept": func(p *crawler.Progress) int { return p.Kept },
		"duplicate": func(p *crawler.Progress) int { return p.Duplicate }, "empty": func(p *crawler.Progress) int { return p.Empty },
		"redirect": func(p *crawler.Progress) int { return p.Redirect }, "skipped": func(p *crawler.Progress) int { return p.Skipped },
		"failed": func(p *crawler.Progress) int { return p.Failed },
	} {
		registry.MustRegister(prometheus.NewGaugeFunc(
			prometheus.GaugeOpts{Name: "thresh_urls", Help: "URLs in the store, by state.", ConstLabels: prometheus.Labels{"state": state}},
			func() float64 { return float64(count(p.latest.Load())) }))
	}
	registry.MustRegister(prometheus.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "thresh_stale_pages", Help: "Stored pages that the refresh could not read. `thresh status` says why."},
		func() float64 { return float64(p.latest.Load().Stale) }))
	registry.MustRegister(prometheus.NewGaugeFunc(
		prometheus.GaugeOpts{Name: "thresh_held_losses", Help: "Losses that wait for `thresh crawl --refresh --accept-losses`."},
		func() float64 { return float64(p.latest.Load().Held) }))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	url, stop, err := listen(ctx, address, mux)
	if err == nil {
		a.log.Info("metrics at " + url + "/metrics")
	}
	return stop, err
}

// listen serves a handler until stop is called.
func listen(ctx context.Context, address string, handler http.Handler) (url string, stop func(), err error) {
	listener, err := (&net.ListenConfig{}).Listen(ctx, "tcp", address)
	if err != nil {
		return "", nil, fmt.Errorf("cannot serve at %s: %w", address, errors.Unwrap(err))
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	done := make(chan error)
	go func() { done <- server.Serve(listener) }()
	return "http://" + listener.Addr().String(), func() {
		_ = server.Close() // both only say that the server was closed
		<-done
	}, nil
}
