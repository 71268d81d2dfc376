package crawler_test

import (
	"bytes"
	"encoding/pem"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

// secureSite makes an https site the seed, and gives secrets to a host of fetch.hosts.
func (r *rig) secureSite(host string, routes routes) *testkit.Site {
	site := testkit.NewSite(r, routes)
	server := httptest.NewTLSServer(site)
	r.Cleanup(server.Close)
	r.cfg.Fetch.CAFile = filepath.Join(r.TempDir(), "ca.pem")
	r.check(os.WriteFile(r.cfg.Fetch.CAFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	r.cfg.Seeds = []string{server.URL + "/"}
	r.cfg.Scope.Include = []string{"http://127.0.0.1/", "https://127.0.0.1/"}
	r.cfg.Fetch.Hosts = []config.Host{{Host: host, Headers: map[string]string{"Key": "secret", "Cookie": "given=secret"}}}
	return site
}

// expectSecrets checks that a site was asked for some paths, and whether those requests held a secret.
func (r *rig) expectSecrets(site *testkit.Site, want bool, paths ...string) {
	r.Helper()
	for _, path := range paths {
		hits := site.Hits(path)
		if len(hits) == 0 {
			r.Errorf("%s was not asked for", path)
		}
		for _, hit := range hits {
			if strings.Contains(fmt.Sprint(hit.Header), "secret") != want {
				r.Errorf("%s got %v", path, hit.Header)
			}
		}
	}
}

func TestNoLinkOrRedirectTakesSecretsToHTTP(t *testing.T) {
	r := newRig(t)
	plain := testkit.NewSite(t, routes{"/map.xml": text("<urlset></urlset>"), "*": text(story("old"))})
	secure := r.secureSite("127.0.0.1", routes{
		"/":           text(story("front", plain.URL+"/linked"), "Set-Cookie", "session=secret"),
		"/moved":      reply(301, "", "Location", plain.URL+"/target"),
		"/robots.txt": text("Sitemap: "+plain.URL+"/map.xml", "Set-Cookie", "early=secret"),
	})
	r.cfg.Seeds = append(r.cfg.Seeds, r.cfg.Seeds[0]+"moved")
	var log bytes.Buffer
	c, err := crawler.Open(t.Context(), r.cfg, crawler.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
	r.check(err)
	defer c.Close()
	warc := filepath.Join(t.TempDir(), "out.warc")
	_, err = c.Crawl(t.Context(), crawler.CrawlOptions{WARC: warc})
	r.check(err)

	r.expectSecrets(secure, true, "/", "/moved", "/robots.txt")
	r.expectSecrets(plain, false, "/linked", "/target", "/robots.txt", "/map.xml")
	if strings.Count(log.String(), "write http://127.0.0.1 in fetch.hosts") != 1 {
		t.Errorf("want one warning in %s", &log)
	}
	if records, err := os.ReadFile(warc); err != nil || !bytes.Contains(records, []byte("/linked")) || bytes.Contains(records, []byte("secret")) {
		t.Errorf("the archive lacks a page or holds a secret: %v", err)
	}
}

func TestSecretsGoOverHTTPWhereTheUserWroteIt(t *testing.T) {
	for _, c := range []struct {
		host, seed    string
		named, others bool // whether the seed's port, and another, get them
	}{
		{"127.0.0.1", "", false, false},
		{"127.0.0.1", "argument", true, false},
		{"127.0.0.1", "list", true, false},
		{"HTTP://127.0.0.1", "", true, true},
		{"https://127.0.0.1", "argument", false, false},
	} {
		t.Run(c.host+" "+c.seed, func(t *testing.T) {
			r := newRig(t)
			named, other := testkit.NewSite(t, routes{"/a": text(story("a"))}), testkit.NewSite(t, routes{"/b": text(story("b"))})
			r.secureSite(c.host, routes{"/": text(story("front", named.URL+"/a", other.URL+"/b"))})
			switch c.seed {
			case "argument":
				r.cfg.Seeds = append(r.cfg.Seeds, named.URL)
			case "list":
				r.cfg.SeedFiles = []string{filepath.Join(t.TempDir(), "seeds.txt")}
				r.check(os.WriteFile(r.cfg.SeedFiles[0], []byte(named.URL), 0o600))
			}
			r.crawl()
			r.cfg.Seeds, r.cfg.SeedFiles = nil, nil // The store remembers them.
			r.crawl(crawler.CrawlOptions{Refresh: true})
			if len(named.Hits("/a")) != 2 {
				t.Errorf("%d requests in two runs", len(named.Hits("/a")))
			}
			r.expectSecrets(named, c.named, "/a", "/robots.txt")
			r.expectSecrets(other, c.others, "/b", "/robots.txt")
		})
	}
}

func TestAScriptTakesNoSecretsToHTTP(t *testing.T) {
	r := newRenderingRig(t)
	plain := testkit.NewSite(t, routes{"/app.js": text(`fetch('/own').then(r => r.text()).then(t => app.innerHTML = t)`, "Content-Type", "text/javascript")})
	secure := r.secureSite("127.0.0.1", routes{
		"/":    shell(`document.head.append(Object.assign(document.createElement('script'), {src: '`+plain.URL+`/app.js'}))`, "Set-Cookie", "session=secret"),
		"/own": text(story("own")),
	})
	r.crawl()
	r.expectSecrets(secure, true, "/own")
	r.expectSecrets(plain, false, "/app.js", "/robots.txt")
}
