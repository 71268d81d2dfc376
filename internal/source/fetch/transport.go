package fetch

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"os"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
)

// transport stands between colly and the network. It sends paths and cookies as they were spelled,
// and gives each body its decompression and limit.
type transport struct {
	base        *http.Transport
	connections *connections
	jar         *jar                       // nil unless fetch.cookies is on
	exposedJar  *jar                       // keeps exposed requests away from the cookies of the others
	spellings   *lru.Cache[string, string] // of a path and query, by canonical URL
}

func newTransport(settings config.Fetch, perHost int) (*transport, error) {
	base := &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
		MaxIdleConns:           max(1024, 2*settings.Workers),
		MaxIdleConnsPerHost:    perHost,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
		TLSHandshakeTimeout:    settings.Timeout, // A handshake outlives the request that started it.

		// A connection that is silent for as long as a request may take is closed, so the retry gets a new one.
		HTTP2: &http.HTTP2Config{SendPingTimeout: settings.Timeout / 2, PingTimeout: settings.Timeout / 2},
	}
	if settings.Proxy != "" {
		proxy, err := url.Parse(settings.Proxy)
		if err != nil {
			return nil, &config.Error{Key: "fetch.proxy", Err: errors.New("not a URL")}
		}
		base.Proxy = http.ProxyURL(proxy)
	}
	if settings.CAFile != "" {
		roots, err := RootsWith(settings.CAFile)
		if err != nil {
			return nil, &config.Error{Key: "fetch.ca_file", Err: err}
		}
		base.TLSClientConfig = &tls.Config{RootCAs: roots}
	}
	spellings, _ := lru.New[string, string](maxSpellings) // It fails only for a size below 1.
	t := &transport{base: base, spellings: spellings}
	// Half of the files are left for the store, name lookups and the requests that are starting.
	t.connections = &connections{timeout: settings.Timeout, room: fileLimit() / 2, closeIdle: base.CloseIdleConnections}
	base.DialContext = t.connections.dial
	if settings.Cookies {
		t.jar, t.exposedJar = newJar(), newJar()
	}
	return t, nil
}

// RootsWith returns the system's certificates, and those of a PEM file.
func RootsWith(file string) (*x509.CertPool, error) {
	pem, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if !roots.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s holds no PEM certificate", file)
	}
	return roots, nil
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	x := exchangeOf(req.Context())
	req = req.Clone(httptrace.WithClientTrace(req.Context(), &httptrace.ClientTrace{TLSHandshakeDone: x.onHandshake}))
	req.Host = cmp.Or(req.Header.Get("Host"), req.URL.Host) // net/http ignores the header itself.
	t.spell(req, x.request.URL)
	res, err := t.sendWithCookies(req, x)
	if err != nil {
		return nil, x.blameTLS(err)
	}
	if res.StatusCode/100 == 3 && res.Header.Get("Location") != "" {
		// http.Client fails on a Location that net/url cannot parse, even if it is not to follow it.
		x.location = res.Header.Get("Location")
		res.Header.Del("Location")
		t.noteSpelling(x.request.URL, x.location)
	}
	if res.StatusCode/100 == 2 {
		x.body = newPageBody(x, res)
		in := res.Body
		res.Body = divertedBody{Closer: in, receive: func() error { return x.body.receive(x.caller, in, x.clock) }}
	} else {
		res.Body = &replyBody{ReadCloser: res.Body, left: model.SmallReply}
	}
	res.Uncompressed = true // or colly gunzips by the path's ending
	return res, nil
}

func (t *transport) sendWithCookies(req *http.Request, x *exchange) (*http.Response, error) {
	page := t.cookiesOf(x.request, x.grant)
	if page.jar == nil {
		return t.base.RoundTrip(req)
	}
	if cookies := page.jar.header(page.url, req.Header.Get("Cookie")); cookies != "" {
		req.Header.Set("Cookie", cookies)
	}
	res, err := t.base.RoundTrip(req)
	if err == nil {
		page.jar.set(page.url, res.Header.Values("Set-Cookie"))
	}
	return res, err
}
