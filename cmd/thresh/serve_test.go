//go:build unix

package main

import (
	"net/url"
	"strings"
	"syscall"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

func TestServeShowsACrawlThatBeginsLater(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := start(t, "serve", "--data", dir, "--addr", "127.0.0.1:0")
	view := server.says(`http://127\.0\.0\.1:\d+/`)

	page := testkit.Text("<title>Walruses</title><p>A walrus finds clams with its whiskers.")
	site := testkit.NewSite(t, testkit.Routes{"/a": page, "/a-copy": page})
	start(t, "crawl", "--data", dir, "--delay", "0", site.URL).ends(0)

	for screen, want := range map[string]string{
		"search?q=clams": "Walruses",
		"groups":         "Walruses",
		"why?url=" + url.QueryEscape(site.URL+"/a-copy"): "its URL is shorter",
	} {
		testkit.Eventually(t, screen+" to show "+want, func() bool { return strings.Contains(get(t, view+screen), want) })
	}
	server.signal(syscall.SIGINT)
	server.ends(130)
}
