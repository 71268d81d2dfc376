//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/source/render"
	"github.com/thresh/thresh/internal/testkit"
)

func TestRenderTakesUpThePagesThatAPlainCrawlLeftEmpty(t *testing.T) {
	t.Parallel()
	if _, err := render.Find(""); err != nil {
		testkit.Skip(t, "Chromium is not installed")
	}
	const shell = `<!doctype html><title>App</title><div id=app></div>
		<script>app.innerHTML = '<p>A walrus has ' + 2*200 + ' whiskers.</p>'</script>`
	site, dir := testkit.NewSite(t, testkit.Routes{"/app": testkit.Text(shell)}), t.TempDir()
	hasText := func() bool {
		return strings.Contains(start(t, "export", "--data", dir, "--format", "jsonl").ends(0), "A walrus has 400 whiskers.")
	}

	if log := start(t, "crawl", "--data", dir, "--delay", "0", site.URL).ends(0); hasText() || !strings.Contains(log, "--render") {
		t.Errorf("a plain crawl must run no script, and name the flag: %s", log)
	}
	if log := start(t, "crawl", "--data", dir, "--delay", "0", "--render", "auto", site.URL).ends(0); !hasText() {
		t.Errorf("the script's text is missing: %s", log)
	}
}
