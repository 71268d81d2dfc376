package fetch

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/testkit"
)

func get(t *testing.T, settings config.Fetch, r Request) (*model.Response, error) {
	t.Helper()
	c, err := NewColly(settings, 2, slog.Default())
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	r.Limit = func(string, []byte) (int64, error) { return 10_000, nil }
	res := c.Fetch(t.Context(), r)
	return res, res.Err
}

func kindOf(err error) Kind {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Kind
	}
	return -1
}

func packed(writer func(io.Writer) io.WriteCloser) string {
	var out bytes.Buffer
	w := writer(&out)
	fmt.Fprint(w, "hello")
	w.Close()
	return out.String()
}

func TestBodiesArriveAsSent(t *testing.T) {
	t.Setenv("COLLY_MAX_BODY_SIZE", "1")
	const coding = "Content-Encoding"
	routes := testkit.Routes{
		"/gzip":     testkit.Text(testkit.Gzip("hello"), coding, "gzip"),
		"/zlib":     testkit.Text(packed(func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }), coding, "deflate"),
		"/deflate":  testkit.Text(packed(func(w io.Writer) io.WriteCloser { z, _ := flate.NewWriter(w, 5); return z }), coding, "deflate"),
		"/brotli":   testkit.Text(packed(func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) }), coding, "br"),
		"/zstd":     testkit.Text(packed(func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z }), coding, "zstd"),
		"/not-gzip": testkit.Text("hello", coding, "gzip"),
		"/a.xml.gz": testkit.Text("hello"),
		"/":         testkit.Text("hello", "Content-Type", "application/pdf; charset=utf-16"),
	}
	site := testkit.NewSite(t, routes)
	for path := range routes {
		res, err := get(t, config.Default().Fetch, Request{URL: site.URL + path, Trusted: true, KeepRaw: true})
		if err != nil || string(res.Body) != "hello" || fmt.Sprint(len(res.Raw)) != res.Header.Get("Content-Length") {
			t.Errorf("%s: got %+v, %v", path, res, err)
		}
	}
}

func TestFaults(t *testing.T) {
	site := testkit.NewSite(t, testkit.Routes{
		"/large": testkit.Text(strings.Repeat("a", 10_001)),
		"/bomb":  testkit.Text(testkit.Gzip(strings.Repeat("a", 1<<20)), "Content-Encoding", "gzip"),
		"/cut":   testkit.Text("half", "Content-Length", "100"),
		"/torn":  testkit.Text(testkit.Gzip("hello")[:15], "Content-Encoding", "gzip"),
		"/reset": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"/stall": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	})
	for path, want := range map[string]Kind{"/large": Permanent, "/bomb": Permanent, "/cut": Passing, "/torn": Passing, "/reset": Unreachable, "/stall": Unreachable} {
		settings := config.Default().Fetch
		if path == "/stall" {
			settings.Timeout = 50 * time.Millisecond
		}
		if _, err := get(t, settings, Request{URL: site.URL + path, Trusted: true}); kindOf(err) != want {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestIsPublic(t *testing.T) {
	for addresses, want := range map[string]bool{
		"93.184.216.34 2606:2800::1 ::ffff:8.8.8.8 64:ff9b::808:808 172.32.0.1":                              true,
		"127.0.0.9 10.1.2.3 172.16.0.1 192.168.0.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 255.255.255.255": false,
		"::1 :: fe80::1%eth0 fd00::1 ::ffff:127.0.0.1 64:ff9b::a00:1 2002:7f00:1::":                          false,
	} {
		for address := range strings.FieldsSeq(addresses) {
			if IsPublic(netip.MustParseAddr(address)) != want {
				t.Errorf("%s: want %v", address, want)
			}
		}
	}
}

func TestUntypedHostsMayNotBePrivate(t *testing.T) {
	site := testkit.NewSite(t, testkit.Routes{})
	for _, url := range []string{site.URL, strings.Replace(site.URL, "127.0.0.1", "localhost", 1)} {
		if _, err := get(t, config.Default().Fetch, Request{URL: url + "/"}); err == nil || reason.Of(err).Code() != reason.PrivateAddress || len(site.Hits()) > 0 {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func TestCredentialsGoOnlyToTheirHost(t *testing.T) {
	basic, bearer, other := testkit.NewSite(t, testkit.Routes{}), testkit.NewSite(t, testkit.Routes{}), testkit.NewSite(t, testkit.Routes{})
	t.Setenv("SECRET", "s=1")
	settings := config.Default().Fetch
	settings.UserAgent, settings.Hosts = "agent", []config.Host{
		{Host: basic.Listener.Addr().String(), User: "me", PasswordEnv: "SECRET", Headers: map[string]string{"x-team": "a"}},
		{Host: bearer.URL, BearerEnv: "SECRET", CookieEnv: "SECRET"},
	}
	for site, want := range map[*testkit.Site]string{basic: "agent|Basic bWU6cz0x|a|", bearer: "agent|Bearer s=1||s=1", other: "agent|||"} {
		_, err := get(t, settings, Request{URL: site.URL + "/", Trusted: true, HTTPSeed: true})
		h := site.Hits()[0].Header
		if got := strings.Join([]string{h.Get("User-Agent"), h.Get("Authorization"), h.Get("X-Team"), h.Get("Cookie")}, "|"); got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	t.Setenv("SECRET", "")
	if _, err := NewColly(settings, 1, slog.Default()); err == nil || !strings.Contains(err.Error(), "SECRET") {
		t.Errorf("a missing variable gave %v", err)
	}
}

func TestProxyAndOwnCA(t *testing.T) {
	settings, target := config.Default().Fetch, testkit.NewSite(t, testkit.Routes{})
	proxy := testkit.NewSite(t, testkit.Routes{"/": func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.URL) }})
	settings.Proxy = proxy.URL
	if res, err := get(t, settings, Request{URL: target.URL + "/", Trusted: true}); err != nil || string(res.Body) != target.URL+"/" {
		t.Errorf("through the proxy: %+v, %v", res, err)
	}
	server := httptest.NewTLSServer(testkit.Text("hello"))
	defer server.Close()
	settings, request := config.Default().Fetch, Request{URL: server.URL + "/", Trusted: true}
	if _, err := get(t, settings, request); kindOf(err) != Permanent {
		t.Errorf("an unknown CA gave %v", err)
	}
	settings.CAFile = filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(settings.CAFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := get(t, settings, request); err != nil {
		t.Error(err)
	}
}

func TestTheRealExchangeComesBack(t *testing.T) {
	site := testkit.NewSite(t, testkit.Routes{
		"/gone": testkit.Reply(410, "no more", "Content-Type", "text/plain; charset=koi8-r"),
		"/long": testkit.Text(strings.Repeat("a", 10_001)),
	})
	res, err := get(t, config.Default().Fetch, Request{URL: site.URL + "/gone", Trusted: true})
	if err != nil || res.Status != 410 || len(res.Body) != 0 || string(res.Raw) != "no more" || res.Header.Get("Content-Type") != "text/plain; charset=koi8-r" {
		t.Errorf("got %+v", res)
	}
	res, err = get(t, config.Default().Fetch, Request{URL: site.URL + "/long", Trusted: true, Truncate: true})
	if err != nil || len(res.Body) != 10_000 {
		t.Errorf("a cut body has %d bytes, %v", len(res.Body), err)
	}
}
