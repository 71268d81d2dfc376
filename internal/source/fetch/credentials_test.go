package fetch

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/testkit"
)

func TestWhichEntryARequestGets(t *testing.T) {
	var hosts []config.Host
	for _, host := range []string{"a.example", "a.example:443", "http://b.example", "https://b.example", "http://c.example:81", "[::1]"} {
		hosts = append(hosts, config.Host{Host: host, Headers: map[string]string{"Entry": host}})
	}
	c, err := newCredentials(hosts, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	for url, want := range map[string]string{
		"https://a.example/": "a.example:443", "https://a.example:8443/": "a.example", "http://a.example/": "", "http://a.example:443/": "",
		"http://b.example/": "http://b.example", "https://b.example/": "https://b.example", "https://www.b.example/": "",
		"http://c.example:81/": "http://c.example:81", "http://c.example/": "", "https://[::1]:8443/": "[::1]", "https://[::1]/": "[::1]",
	} {
		if got := c.grantFor(Request{URL: url}).header.Get("Entry"); got != want {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestExposedRequestsKeepTheirCookiesApart(t *testing.T) {
	setAndEcho := func(cookie string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Set-Cookie", cookie)
			fmt.Fprint(w, r.Header.Get("Cookie"))
		}
	}
	secure := httptest.NewUnstartedServer(setAndEcho("session=1"))
	plain := testkit.NewSite(t, testkit.Routes{"/": setAndEcho("consent=1")})
	settings := serveHTTP2(t, secure)
	for want, hosts := range map[string][]config.Host{
		"session=1; consent=1; script=1": nil,
		"consent=1":                      {{Host: secure.Listener.Addr().String()}}, // Cookies know no ports.
	} {
		settings.Hosts = hosts
		fetcher := newFetcher(t, settings)
		ask(t, fetcher, secure.URL+"/")
		ask(t, fetcher, plain.URL+"/")
		fetcher.Cookies(Request{URL: secure.URL + "/"}).Set(&http.Cookie{Name: "script", Value: "1"})
		request := upTo(100, plain.URL+"/")
		request.Script = &Script{Method: http.MethodGet, Header: http.Header{"Cookie": {"stale=1"}}}
		if res := fetcher.Fetch(t.Context(), request); string(res.Body) != want {
			t.Errorf("got %q, %v; want %q", res.Body, res.Err, want)
		}
	}
}
