// Package fetch turns a URL into a response. It makes one request, and follows no redirect.
package fetch

import (
	"net/http"
)

// Request is one request, and a GET unless it has a Script.
type Request struct {
	URL            string
	ETag, Modified string // validators from an earlier response
	Trusted        bool   // the user named the host, so it may have a private address
	HTTPSeed       bool   // a seed has http:// with this host and port, so credentials may go in the clear
	NoCookies      bool   // ask as a stranger would, and keep no cookie of the answer
	KeepRaw        bool   // fill Response.Raw
	Truncate       bool   // cut a body that is over the limit, rather than refuse it

	Script *Script // set when a rendered page or a login form makes the request

	// Limit returns the most bytes to read of a 2xx body that starts with head, or an error to
	// leave it unread. The error is overruled when a Refresh header names a URL, since such a
	// response is of use whatever its body is.
	Limit func(contentType string, head []byte) (int64, error)
}

// Script is what a page's script chose for its request.
type Script struct {
	Method    string
	Header    http.Header
	Body      []byte
	Anonymous bool // the page is of another site, so no credentials or cookies go along
}

// IsAnonymous reports whether the request goes without credentials and cookies.
func (r Request) IsAnonymous() bool { return r.Script != nil && r.Script.Anonymous }

// IsPassing reports whether a status says to try again later.
func IsPassing(status int) bool {
	switch status {
	case http.StatusTooManyRequests, http.StatusRequestTimeout:
		return true
	case http.StatusNotImplemented:
		return false
	}
	return status/100 == 5
}
