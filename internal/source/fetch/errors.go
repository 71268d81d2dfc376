package fetch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"github.com/thresh/thresh/internal/model/reason"
)

// Kind says what can be done about a failed request.
type Kind int

// The kinds of failure.
const (
	Passing     Kind = iota // trying again may help
	Unreachable             // passing, and the host gave no answer at all
	Permanent
)

// Error is a failed request.
type Error struct {
	Kind   Kind
	Reason reason.Reason
}

func (e *Error) Error() string { return e.Reason.String() }

// Unwrap lets [reason.Of] find the reason.
func (e *Error) Unwrap() error { return e.Reason }

// tooLarge is the error for a body of more than limit bytes.
func tooLarge(limit int64) error {
	return &Error{Kind: Permanent, Reason: reason.TooLarge(limit)}
}

// classify gives an error its kind and reason. Answered tells whether the headers had arrived.
func classify(err error, answered bool) *Error {
	if ours, ok := errors.AsType[*Error](err); ok {
		return ours
	}
	if why := lastingFault(err); why != "" {
		return &Error{Kind: Permanent, Reason: why}
	}
	if answered {
		return &Error{Kind: Passing, Reason: passingFault(err)}
	}
	return &Error{Kind: Unreachable, Reason: passingFault(err)}
}

// lastingFault returns the reason of a fault that no retry mends, or "".
func lastingFault(err error) reason.Reason {
	if parse, ok := errors.AsType[*url.Error](err); ok && parse.Op == "parse" {
		return reason.InvalidURL.With(parse.Err.Error())
	}
	if cert, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return reason.BadCertificate.With(cert.Err.Error())
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok || errors.Is(err, http.ErrSchemeMismatch) {
		return reason.NotHTTPS
	}
	return ""
}

func passingFault(err error) reason.Reason {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the URL is known
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return reason.DNS.With(dns.Err)
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return reason.TimedOut
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return reason.Fault.With(op.Err.Error())
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return reason.ClosedEarly
	}
	return reason.Fault.With(fmt.Sprintf("%.200s", err))
}
