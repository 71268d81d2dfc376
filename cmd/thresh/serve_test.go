//go:build unix

package main

import (
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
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

func TestServeSeesAnEditedConfig(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "thresh.yaml")
	configure := func(text string) {
		if err := os.WriteFile(file, []byte("store: {data: data}\n"+text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	configure("")
	page := testkit.Text(testkit.Story("walrus"))
	site := testkit.NewSite(t, testkit.Routes{"/a": page, "/a?ref=x": page})
	start(t, "crawl", "-c", file, "--delay", "0", site.URL).ends(0)
	server := start(t, "serve", "-c", file, "--addr", "127.0.0.1:0")
	view := server.says(`http://127\.0\.0\.1:\d+/`)
	for _, step := range []struct{ config, want string }{
		{"", "Paste it"},
		{"scope: {ignore_params: [campaign]}", "campaign"},
		{"scope: {ignore_prams: [ref]}", "thresh.yaml:2"},
		{"scope: {ignore_params: [ref]}", "has all of it already"},
	} {
		configure(step.config)
		testkit.Eventually(t, "the causes to show "+step.want, func() bool {
			response, err := http.Get(view + "patterns") // A faulty config is shown with status 500.
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			return err == nil && strings.Contains(string(body), step.want)
		})
	}
	server.signal(syscall.SIGINT)
	server.ends(130)
}
