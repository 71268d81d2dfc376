//go:build unix

package main

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

func TestAJSONLogHoldsOnlyJSON(t *testing.T) {
	t.Parallel()
	site := testkit.NewSite(t, testkit.Routes{"/a": func(w http.ResponseWriter, _ *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		defer conn.Close()
		fmt.Fprint(conn, "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi, and more") // net/http logs the surplus.
	}, "/b": testkit.Text("b")})
	log := start(t, "crawl", "--data", t.TempDir(), "--delay", "50ms", "--log-format", "json", site.URL).ends(0)
	for line := range strings.Lines(log) {
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
	}
}

func TestARedirectThatOnlyRespellsAnEscapeReachesThePage(t *testing.T) {
	t.Parallel()
	site := testkit.NewSite(t, testkit.Routes{
		"/caf%C3%A9": testkit.Reply(http.StatusMovedPermanently, "", "Location", "/caf%c3%a9"),
		"/caf%c3%a9": testkit.Text(testkit.Story("cafe")),
	})
	where := []string{"--data", t.TempDir()}
	for run := range 5 {
		start(t, append(where, "crawl", "--delay", "0", "--refresh", site.URL)...).ends(0)
		expectStore(t, where, 2, 0)
		if got := len(site.Hits("/caf%c3%a9")); got != run+1 {
			t.Fatalf("%d runs read the page %d times", run+1, got)
		}
	}
}

func TestATLSMismatchIsNoOutage(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(testkit.Text("hello"))
	server.TLS = &tls.Config{MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS10}
	server.StartTLS()
	defer server.Close()
	if log := start(t, "crawl", "--data", t.TempDir(), server.URL).ends(1); !strings.Contains(log, "agree on TLS") || strings.Contains(log, "is down") {
		t.Errorf("got %s", log)
	}
}

func TestASiteThatIsAllNoindexNamesTheSetting(t *testing.T) {
	t.Parallel()
	site := testkit.NewSite(t, testkit.Routes{"/a": testkit.Reply(http.StatusOK, testkit.Story("a"), "X-Robots-Tag", "noindex")})
	if log := start(t, "crawl", "--data", t.TempDir(), "--delay", "0", site.URL+"/a").ends(1); !strings.Contains(log, "politeness.noindex") {
		t.Errorf("got %s", log)
	}
}
