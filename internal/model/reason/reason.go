// Package reason says why a URL or a page had its outcome.
//
// A reason is a code with arguments. It is stored as such, code branches only on the code, and
// codes.go alone puts it into English. So a message can be reworded without touching any store.
//
// The parts are joined by the ASCII unit separator, shown here as |. A reason may end in another
// one, its cause:
//
//	http-status|404|Not Found                   HTTP 404 Not Found
//	not-refreshed|http-status|502|Bad Gateway   not refreshed: HTTP 502 Bad Gateway
package reason

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// Reason is a code with its arguments. The zero value is no reason.
type Reason string

const separator = "\x1f"

// With returns a code with its arguments.
func (r Reason) With(args ...string) Reason {
	for _, arg := range args {
		r += Reason(separator + strings.ReplaceAll(arg, separator, " "))
	}
	return r
}

// Because returns a reason with its cause, for the codes that take one.
func (r Reason) Because(cause Reason) Reason { return r + separator + cause }

// Code returns the reason without its arguments.
func (r Reason) Code() Reason {
	code, _, _ := strings.Cut(string(r), separator)
	return Reason(code)
}

// String returns the reason in words. Text that is no code is returned as it is.
func (r Reason) String() string {
	code, rest, _ := strings.Cut(string(r), separator)
	format, known := words[Reason(code)]
	if !known {
		return strings.ReplaceAll(string(r), separator, " ")
	}
	var args []any
	for range strings.Count(format, "%s") + strings.Count(format, "%q") {
		var arg string
		arg, rest, _ = strings.Cut(rest, separator)
		args = append(args, arg)
	}
	if strings.Contains(format, "%v") {
		args = append(args, Reason(rest))
	}
	return strings.TrimSpace(fmt.Sprintf(format, args...))
}

// Error returns the reason in words, so that a function can fail with one.
func (r Reason) Error() string { return r.String() }

// Of returns the reason that an error holds, or else one that carries its message.
func Of(err error) Reason {
	if r, ok := errors.AsType[Reason](err); ok {
		return r
	}
	return Fault.With(err.Error())
}

// Status returns the reason for an HTTP status.
func Status(status int) Reason {
	return HTTPStatus.With(strconv.Itoa(status), http.StatusText(status))
}

// TooLarge is the reason for a body of more than limit bytes.
func TooLarge(limit int64) Reason { return BodyTooLarge.With(strconv.FormatInt(limit, 10)) }
