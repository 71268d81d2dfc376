package fetch

import (
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/testkit"
)

func newFetcher(t *testing.T, settings config.Fetch) *Colly {
	t.Helper()
	c, err := NewColly(settings, 2, slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func ask(t *testing.T, c *Colly, url string) *model.Response {
	return c.Fetch(t.Context(), Request{URL: url, Trusted: true, Limit: func(string, []byte) (int64, error) { return 10_000, nil }})
}

func echoTarget(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.RequestURI) }

// serveHTTP2 starts a server, and returns settings that trust it.
func serveHTTP2(t *testing.T, server *httptest.Server) config.Fetch {
	server.EnableHTTP2 = true
	server.StartTLS()
	t.Cleanup(server.Close)
	settings := config.Default().Fetch
	settings.CAFile = filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(settings.CAFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	return settings
}

func TestBytesAfterAGzipStream(t *testing.T) {
	for tail, want := range map[string]string{"\n": "a", "<!-- cached in 0.1 s -->": "a", "\x00\x00\x00": "a", testkit.Gzip("b") + "\n": "ab"} {
		site := testkit.NewSite(t, testkit.Routes{"/": testkit.Text(testkit.Gzip("a")+tail, "Content-Encoding", "gzip")})
		if res := ask(t, newFetcher(t, config.Default().Fetch), site.URL+"/"); res.Err != nil || string(res.Body) != want {
			t.Errorf("%q: got %q, %v", tail, res.Body, res.Err)
		}
	}
}

func TestPathsAreSentAsSpelled(t *testing.T) {
	plain := testkit.NewSite(t, testkit.Routes{"*": echoTarget})
	secure := httptest.NewUnstartedServer(http.HandlerFunc(echoTarget))
	settings := serveHTTP2(t, secure)
	direct := newFetcher(t, settings)
	settings.Proxy = testkit.NewSite(t, testkit.Routes{"*": echoTarget}).URL
	proxied := newFetcher(t, settings)
	for _, path := range []string{"/a%2Fb|c", "/a%2Fb^[c]?d|%2F", "//a%2Fb|c", "/a%7Cb", "/caf%E9"} {
		for _, origin := range []string{plain.URL, secure.URL} {
			if res := ask(t, direct, origin+path); strings.TrimPrefix(string(res.Body), origin) != path {
				t.Errorf("%s: got %q, %v", origin+path, res.Body, res.Err)
			}
		}
		if res := ask(t, proxied, plain.URL+path); string(res.Body) != plain.URL+path {
			t.Errorf("%s through a proxy: got %q, %v", path, res.Body, res.Err)
		}
	}
}

func TestTheNextHopIsSpelledAsTheServerDid(t *testing.T) {
	for _, c := range [][3]string{
		{"/caf%c3%a9?q=%c3%a9#top", "/caf%C3%A9?q=%C3%A9", "/caf%c3%a9?q=%c3%a9"},
		{"/%7Eme", "/~me", "/%7Eme"},
		{"/caf\xe9", "/caf%E9", "/caf%E9"},
		{"/100%", "/100%25", "/100%25"},
		{"/a?utm_source=x", "/a", "/a"},
	} {
		site := testkit.NewSite(t, testkit.Routes{"/": testkit.Reply(301, "", "Location", c[0]), "*": echoTarget})
		fetcher := newFetcher(t, config.Default().Fetch)
		if res := ask(t, fetcher, site.URL+"/"); res.Err != nil || res.Header.Get("Location") != c[0] {
			t.Errorf("%q: got %+v", c[0], res)
		}
		if res := ask(t, fetcher, site.URL+c[1]); string(res.Body) != c[2] {
			t.Errorf("%q: asked for %q, %v", c[0], res.Body, res.Err)
		}
	}
}

func TestAConfiguredHostIsSentAndOwnsTheCookies(t *testing.T) {
	site := testkit.NewSite(t, testkit.Routes{"/": func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "a=1,2; Domain=wiki.example")
		fmt.Fprint(w, r.Host, " ", r.Header.Get("Cookie"))
	}})
	settings := config.Default().Fetch
	settings.Hosts = []config.Host{{Host: site.URL, Headers: map[string]string{"host": "wiki.example", "Cookie": "own=1"}}}
	fetcher := newFetcher(t, settings)
	for _, want := range []string{"wiki.example own=1", "wiki.example own=1; a=1,2"} {
		if res := ask(t, fetcher, site.URL+"/"); string(res.Body) != want {
			t.Errorf("got %q, %v; want %q", res.Body, res.Err, want)
		}
	}
}

func TestCookies(t *testing.T) {
	const from = "https://www.example.co.uk/a/b"
	for _, c := range [][3]string{
		{`c={"ok":true}|g=1,2|user[lang]=en|q="a b"|n=é`, from, `c={"ok":true}; g=1,2; user[lang]=en; q="a b"; n=é`},
		{"a=1; Path=/|b=2|a=3; Path=/", from, "b=2; a=3"},
		{"a=1|a=; Max-Age=0|b=1; Expires=Thu, 01 Jan 1970 00:00:00 GMT|c=1; Max-Age=99999999999", from, "c=1"},
		{"a=1|b=2; Path=/", "https://www.example.co.uk/ab", "b=2"},
		{"a=1; Secure|b=2", "http://www.example.co.uk/a", "b=2"},
		{"a=1|b=2; Domain=.Example.co.uk", "https://x.www.example.co.uk/a/", "b=2"},
		{"a=1; Domain=co.uk|b=2; Domain=other.co.uk", "https://other.co.uk/a/", ""},
		{"a=\x01|=|b|c=" + strings.Repeat("x", maxCookieSize), from, ""},
	} {
		j := newJar()
		j.set(from, strings.Split(c[0], "|"))
		if got := j.header(c[1], ""); got != c[2] {
			t.Errorf("%.80q: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestAFullJarKeepsItsFirstAndLastCookies(t *testing.T) {
	j := newJar()
	for i := range 1000 {
		j.set("http://h/", []string{fmt.Sprintf("c%d=%0100d", i, 0)})
	}
	got, kept := j.header("http://h/", ""), len(j.cookies.Cookies(jarURL("http://h/")))
	if len(got) > maxCookieHeader || kept != maxHostCookies || !strings.HasPrefix(got, "c0=") || !strings.Contains(got, "c999=") {
		t.Errorf("%d cookies give %d bytes: %q", kept, len(got), got)
	}
}

func TestATLSMismatchIsPermanent(t *testing.T) {
	for name, offer := range map[string]*tls.Config{
		"old version": {MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS10},
		"no cipher":   {MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_RC4_128_SHA}},
	} {
		server := httptest.NewUnstartedServer(testkit.Text("hello"))
		server.TLS = offer
		server.StartTLS()
		err := ask(t, newFetcher(t, config.Default().Fetch), server.URL+"/").Err
		server.Close()
		if kindOf(err) != Permanent || reason.Of(err).Code() != reason.TLSMismatch {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAStalledHandshakeEnds(t *testing.T) {
	server := httptest.NewUnstartedServer(nil) // It listens, and never answers.
	defer server.Close()
	settings := config.Default().Fetch
	settings.Timeout = 50 * time.Millisecond
	fetcher := newFetcher(t, settings)
	if err := ask(t, fetcher, "https://"+server.Listener.Addr().String()+"/").Err; kindOf(err) != Unreachable {
		t.Errorf("got %v", err)
	}
	testkit.Eventually(t, "the connection to close", func() bool { return fetcher.transport.connections.open.Load() == 0 })
}

// forgetful is a listener whose connections up to a number go silent, as when a NAT forgets them.
type forgetful struct {
	net.Listener
	accepted   int64
	silentUpTo atomic.Int64
}

type forgettable struct {
	net.Conn
	isSilent func() bool
}

func (l *forgetful) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	l.accepted++
	number := l.accepted
	return forgettable{Conn: conn, isSilent: func() bool { return number <= l.silentUpTo.Load() }}, err
}

func (c forgettable) Write(p []byte) (int, error) {
	if c.isSilent() {
		return io.Discard.Write(p)
	}
	return c.Conn.Write(p)
}

func TestASilentHTTP2ConnectionIsReplaced(t *testing.T) {
	server := httptest.NewUnstartedServer(testkit.Text("hello"))
	listener := &forgetful{Listener: server.Listener}
	server.Listener = listener
	settings := serveHTTP2(t, server)
	settings.Timeout = 300 * time.Millisecond
	fetcher := newFetcher(t, settings)
	answers := func() bool { return ask(t, fetcher, server.URL+"/").Err == nil }
	testkit.Eventually(t, "an answer", answers)
	listener.silentUpTo.Store(1)
	testkit.Eventually(t, "an answer on a new connection", answers)
}

func TestIdleConnectionsMakeRoom(t *testing.T) {
	secure := httptest.NewUnstartedServer(testkit.Text("hello"))
	fetcher := newFetcher(t, serveHTTP2(t, secure))
	fetcher.transport.connections.room = 2
	for _, origin := range []string{secure.URL, testkit.NewSite(t, testkit.Routes{}).URL, testkit.NewSite(t, testkit.Routes{}).URL} {
		if err := ask(t, fetcher, origin+"/").Err; err != nil {
			t.Fatal(err)
		}
	}
	if open := fetcher.transport.connections.open.Load(); open > 2 {
		t.Errorf("%d connections are open", open)
	}
}

func TestARefusedBodyIsReadIfItsHeaderLeadsOn(t *testing.T) {
	for refresh, want := range map[string]bool{"0; url=/home": true, "30": false, "": false} {
		site := testkit.NewSite(t, testkit.Routes{"/": testkit.Text("{}", "Refresh", refresh)})
		refuse := func(string, []byte) (int64, error) { return 100, reason.Unsupported }
		res := newFetcher(t, config.Default().Fetch).Fetch(t.Context(), Request{URL: site.URL + "/", Trusted: true, Limit: refuse})
		if (res.Err == nil) != want {
			t.Errorf("%q: got %v", refresh, res.Err)
		}
	}
}
