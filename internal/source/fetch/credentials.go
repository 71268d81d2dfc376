package fetch

import (
	"encoding/base64"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"

	"github.com/thresh/thresh/config"
)

// Anyone on the way can read http, and any page can link to it. So the headers of fetch.hosts, and
// the cookies of the sessions that they open, go over http only where the user wrote http:// too:
// in the entry, or in a seed with that host and port.

// credentials holds the entries of fetch.hosts.
type credentials struct {
	entries HostTable[entry]
	log     *slog.Logger
}

type entry struct {
	address address
	header  http.Header
	warning sync.Once
}

// grant is what one request may carry.
type grant struct {
	header    http.Header
	isExposed bool // there are credentials to guard, and it goes over http that the user did not ask for
}

func newCredentials(hosts []config.Host, log *slog.Logger) (credentials, error) {
	c := credentials{entries: HostTable[entry]{}, log: log}
	for _, host := range hosts {
		header, err := configuredHeaders(host)
		if err != nil {
			return c, &config.Error{Key: "fetch.hosts", Err: err}
		}
		c.entries.Add(host.Host, &entry{address: addressOf(host.Host), header: header})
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
	if host.PasswordEnv != "" && host.LoginForm == "" {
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

// grantFor decides what a request carries, and warns once for each entry that it holds back.
func (c credentials) grantFor(r Request) grant {
	if len(c.entries) == 0 || r.IsAnonymous() {
		return grant{}
	}
	scheme, _, _ := strings.Cut(r.URL, "://")
	e := c.entries.Find(r.URL)
	switch {
	case e == nil:
		return grant{isExposed: scheme == "http" && !r.HTTPSeed}
	case scheme == "https", e.address.scheme == "http", e.address.scheme == "" && r.HTTPSeed:
		return grant{header: e.header}
	}
	e.warning.Do(func() {
		c.log.Warn(fmt.Sprintf("%.200s is not encrypted, so it and other http URLs of its host get no credentials or headers; "+
			"to send them in the clear, write http://%s in fetch.hosts", r.URL, e.address.host))
	})
	return grant{isExposed: true}
}
