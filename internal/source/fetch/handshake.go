package fetch

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"

	"github.com/thresh/thresh/internal/model/reason"
)

// The alerts of RFC 8446 section 6.2 that need a rule of their own.
const (
	internalError       tls.AlertError = 80  // the one that says nothing about what we offered
	certificateRequired tls.AlertError = 116 // in TLS 1.3 it comes after our side of the handshake
)

func (x *exchange) onHandshake(_ tls.ConnectionState, err error) {
	x.handshakeFailed.Store(err != nil)
}

// blameTLS returns a permanent error if the server and we cannot agree on TLS, and else err.
func (x *exchange) blameTLS(err error) error {
	isRefusal := x.handshakeFailed.Load() && !isInterruption(err) && !isAlert(err, internalError)
	if lastingFault(err) == "" && (isRefusal || isAlert(err, certificateRequired)) {
		return &Error{Kind: Permanent, Reason: reason.TLSMismatch.With(err.Error())}
	}
	return err
}

// isInterruption reports whether the connection broke or stalled before either side had objected.
func isInterruption(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Op != "remote error" && op.Op != "local error" // crypto/tls reports alerts as these.
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return true
	}
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, context.Canceled)
}

// isAlert compares by name, since crypto/tls does not export the type of the alerts that it receives.
func isAlert(err error, alert tls.AlertError) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Err.Error() == alert.Error()
}
