package fetch

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// HostTable holds a value for each entry of fetch.hosts.
type HostTable[T any] map[address]*T

// address is an entry's host, with or without a port. The scheme may be empty.
type address struct{ scheme, host string }

func addressOf(entry string) address {
	at := address{host: weburl.PatternHost(entry)}
	if scheme, _, ok := strings.Cut(entry, "://"); ok {
		at.scheme = strings.ToLower(scheme)
	}
	return at
}

// Add takes a host as an entry spells it.
func (t HostTable[T]) Add(entry string, value *T) { t[addressOf(entry)] = value }

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// Find returns the value of the entry that fits a canonical URL best, by its port and then by its scheme, or nil.
func (t HostTable[T]) Find(canonical string) *T {
	if len(t) == 0 {
		return nil
	}
	scheme, _, _ := strings.Cut(canonical, "://")
	host := weburl.Host(canonical)
	port := cmp.Or((&url.URL{Host: host}).Port(), defaultPorts[scheme])
	bare := strings.TrimSuffix(host, ":"+port)
	for _, host := range []string{bare + ":" + port, bare} {
		for _, scheme := range []string{scheme, "", "http", "https"} {
			if value := t[address{scheme: scheme, host: host}]; value != nil {
				return value
			}
		}
	}
	return nil
}
