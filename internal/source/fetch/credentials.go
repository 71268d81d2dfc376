package fetch

import (
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// credentials holds the headers of fetch.hosts, by host with or without a port.
type credentials map[string]http.Header

func newCredentials(hosts []config.Host) (credentials, error) {
	c := credentials{}
	for _, host := range hosts {
		header, err := configuredHeaders(host)
		if err != nil {
			return nil, &config.Error{Key: "fetch.hosts", Err: err}
		}
		c[weburl.PatternHost(host.Host)] = header
	}
	return c, nil
}

func configuredHeaders(host config.Host) (http.Header, error) {
	for _, variable := range []string{host.PasswordEnv, host.BearerEnv, host.CookieEnv} {
		if variable != "" && os.Getenv(variable) == "" {
			return nil, fmt.Errorf("the environment variable %s, for %s, is not set", variable, host.Host)
		}
	}
	header := http.Header{}
	for name, value := range host.Headers {
		header.Set(name, value)
	}
	if host.PasswordEnv != "" {
		login := host.User + ":" + os.Getenv(host.PasswordEnv)
		header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(login)))
	}
	if host.BearerEnv != "" {
		header.Set("Authorization", "Bearer "+strings.TrimSpace(os.Getenv(host.BearerEnv)))
	}
	if host.CookieEnv != "" {
		header.Set("Cookie", strings.TrimSpace(os.Getenv(host.CookieEnv)))
	}
	return header, nil
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// headersFor returns the headers that were configured for a URL's host, or nil.
func (c credentials) headersFor(u *url.URL) http.Header {
	port := u.Port()
	if port == "" {
		port = defaultPorts[u.Scheme]
	}
	withPort := net.JoinHostPort(u.Hostname(), port)
	if header, ok := c[withPort]; ok {
		return header
	}
	return c[strings.TrimSuffix(withPort, ":"+port)]
}
