package fetch

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/thresh/thresh/config"
)

// transport stands between colly and the network, and gives each body its decompression and limit.
type transport struct{ base *http.Transport }

func newTransport(settings config.Fetch, perHost int) (*transport, error) {
	base := &http.Transport{
		Proxy:                  http.ProxyFromEnvironment,
		DialContext:            dial,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true,
		MaxIdleConns:           max(1024, 2*settings.Workers),
		MaxIdleConnsPerHost:    perHost,
		IdleConnTimeout:        30 * time.Second,
		MaxResponseHeaderBytes: 1 << 20,
	}
	if settings.Proxy != "" {
		proxy, err := url.Parse(settings.Proxy)
		if err != nil {
			return nil, &config.Error{Key: "fetch.proxy", Err: errors.New("not a URL")}
		}
		base.Proxy = http.ProxyURL(proxy)
	}
	if settings.CAFile != "" {
		roots, err := rootsWith(settings.CAFile)
		if err != nil {
			return nil, &config.Error{Key: "fetch.ca_file", Err: err}
		}
		base.TLSClientConfig = &tls.Config{RootCAs: roots}
	}
	return &transport{base: base}, nil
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

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	res, err := t.base.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	if res.StatusCode/100 == 2 {
		res.Body = newPageBody(exchangeOf(req.Context()), res)
	} else {
		res.Body = &replyBody{ReadCloser: res.Body, left: smallReply}
	}
	res.Uncompressed = true // or colly gunzips by the path's ending
	return res, nil
}
