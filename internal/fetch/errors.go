package fetch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Kind says what can be done about a failed request.
type Kind int

// The kinds of failure.
const (
	Passing     Kind = iota // trying again may help
	Unreachable             // passing, and the host gave no answer at all
	Permanent
	Refused // by our own guard against private addresses
	TooLarge
)

// Error is a failed request, in words for the URL's record.
type Error struct {
	Kind   Kind
	Reason string
}

func (e *Error) Error() string { return e.Reason }

// TooLargeError is the error for a body of more than limit bytes.
func TooLargeError(limit int64) error {
	return &Error{TooLarge, fmt.Sprintf("too large: over %d bytes (fetch.max_body)", limit)}
}

func classify(err error, answered bool) error {
	if ours, ok := errors.AsType[*Error](err); ok {
		return ours
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		if err = wrapped.Err; wrapped.Op == "parse" {
			return &Error{Permanent, "not a valid URL: " + err.Error()}
		}
	}
	kind := Unreachable
	if answered {
		kind = Passing
	}
	if cert, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &Error{Permanent, "bad certificate (see fetch.ca_file): " + cert.Err.Error()}
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok || errors.Is(err, http.ErrSchemeMismatch) {
		return &Error{Permanent, "the server does not speak https: try http"}
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return &Error{kind, "DNS: " + dns.Err}
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return &Error{kind, "timed out (fetch.timeout)"}
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return &Error{kind, op.Err.Error()}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &Error{kind, "the connection closed early"}
	}
	return &Error{kind, fmt.Sprintf("%.200s", err)}
}

// IsPassing reports whether a status says to try again later.
func IsPassing(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusRequestTimeout ||
		status/100 == 5 && status != http.StatusNotImplemented
}

// RetryAfter returns the wait that a response asks for, at most a day, or 0.
func (r *Response) RetryAfter(now time.Time) time.Duration {
	const day = 24 * time.Hour
	value := strings.TrimSpace(r.Header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, day.Seconds()) * float64(time.Second))
	}
	at, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if theirs, err := http.ParseTime(r.Header.Get("Date")); err == nil {
		now = theirs // the two clocks may differ
	}
	return min(max(at.Sub(now), 0), day)
}
