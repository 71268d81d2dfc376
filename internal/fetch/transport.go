package fetch

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/weburl"
)

type transport struct {
	base    *http.Transport
	headers map[string]http.Header // by host, with or without a port
}

func newTransport(settings config.Fetch, perHost int) (*transport, error) {
	t := &transport{headers: map[string]http.Header{}, base: &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: dial, ForceAttemptHTTP2: true, DisableCompression: true,
		MaxIdleConns: max(1024, 2*settings.Workers), MaxIdleConnsPerHost: perHost, IdleConnTimeout: 30 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
	}}
	if settings.Proxy != "" {
		proxy, err := url.Parse(settings.Proxy)
		if err != nil {
			return nil, &config.Error{Key: "fetch.proxy", Err: errors.New("not a URL")}
		}
		t.base.Proxy = http.ProxyURL(proxy)
	}
	if settings.CAFile != "" {
		roots, err := rootsWith(settings.CAFile)
		if err != nil {
			return nil, &config.Error{Key: "fetch.ca_file", Err: err}
		}
		t.base.TLSClientConfig = &tls.Config{RootCAs: roots}
	}
	for _, host := range settings.Hosts {
		header, err := headersFor(host)
		if err != nil {
			return nil, &config.Error{Key: "fetch.hosts", Err: err}
		}
		t.headers[weburl.PatternHost(host.Host)] = header
	}
	return t, nil
}

func rootsWith(file string) (*x509.CertPool, error) {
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

func headersFor(host config.Host) (http.Header, error) {
	header := http.Header{}
	for name, value := range host.Headers {
		header.Set(name, value)
	}
	for _, secret := range []struct {
		variable, header string
		format           func(string) string
	}{
		{host.PasswordEnv, "Authorization", func(s string) string {
			return "Basic " + base64.StdEncoding.EncodeToString([]byte(host.User+":"+s))
		}},
		{host.BearerEnv, "Authorization", func(s string) string { return "Bearer " + strings.TrimSpace(s) }},
		{host.CookieEnv, "Cookie", strings.TrimSpace},
	} {
		if secret.variable == "" {
			continue
		}
		value := os.Getenv(secret.variable)
		if value == "" {
			return nil, fmt.Errorf("the environment variable %s, for %s, is not set", secret.variable, host.Host)
		}
		header.Set(secret.header, secret.format(value))
	}
	return header, nil
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	x := req.Context().Value(exchangeKey{}).(*exchange)
	name := req.URL.Hostname()
	// A proxy does its own resolving, so a literal address is all that can be checked then.
	if addr, err := netip.ParseAddr(name); err == nil && !x.Trusted && !IsPublic(addr) {
		return nil, refusal(name)
	}
	if own := t.own(req.URL); own != nil {
		req = req.Clone(req.Context())
		for key, values := range own {
			if jar := req.Header.Get(key); key == "Cookie" && jar != "" {
				values = []string{values[0] + "; " + jar}
			}
			req.Header[key] = values
		}
	}
	res, err := t.base.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	x.response = &Response{Status: res.StatusCode, Header: res.Header}
	x.err = x.read(res)
	return &http.Response{
		StatusCode: http.StatusOK, Header: http.Header{"Set-Cookie": res.Header["Set-Cookie"]},
		Body: http.NoBody, Uncompressed: true, Request: req,
	}, nil
}

// own returns the headers that were configured for a URL's host.
func (t *transport) own(u *url.URL) http.Header {
	port := u.Port()
	if port == "" {
		port = map[string]string{"http": "80", "https": "443"}[u.Scheme]
	}
	withPort := net.JoinHostPort(u.Hostname(), port)
	if header, ok := t.headers[withPort]; ok {
		return header
	}
	return t.headers[strings.TrimSuffix(withPort, ":"+port)]
}

// dial checks the address that is really dialled, so a name cannot resolve differently later.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	x := ctx.Value(exchangeKey{}).(*exchange)
	name := weburl.Hostname(weburl.Host(x.URL))
	dialer := net.Dialer{Timeout: time.Minute}
	if isProxy := weburl.Hostname(address) != name; !isProxy && !x.Trusted {
		dialer.Control = func(_, resolved string, _ syscall.RawConn) error {
			if addr, err := netip.ParseAddrPort(resolved); err != nil || !IsPublic(addr.Addr()) {
				return refusal(name)
			}
			return nil
		}
	}
	return dialer.DialContext(ctx, network, address)
}

func refusal(host string) error {
	return &Error{Refused, fmt.Sprintf("%s has a private or loopback address: name it in seeds or scope.include to allow it", host)}
}

var (
	notPublic = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"), netip.MustParsePrefix("240.0.0.0/4"), netip.MustParsePrefix("::/96"),
		netip.MustParsePrefix("64:ff9b:1::/48"), netip.MustParsePrefix("fec0::/10"),
	}
	nat64, sixToFour = netip.MustParsePrefix("64:ff9b::/96"), netip.MustParsePrefix("2002::/16")
)

// IsPublic reports whether an address lies outside the loopback, private, link-local and reserved
// ranges, also when it is an IPv4 address wrapped in IPv6.
func IsPublic(addr netip.Addr) bool {
	addr = addr.WithZone("").Unmap()
	switch b := addr.As16(); {
	case nat64.Contains(addr):
		addr = netip.AddrFrom4([4]byte(b[12:]))
	case sixToFour.Contains(addr):
		addr = netip.AddrFrom4([4]byte(b[2:6]))
	}
	for _, prefix := range notPublic {
		if prefix.Contains(addr) {
			return false
		}
	}
	return addr.IsGlobalUnicast() && !addr.IsPrivate()
}
