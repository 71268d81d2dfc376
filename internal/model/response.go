package model

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/model/document"
)

// Response is what a server answered, or why it did not. An imported file or record takes this
// shape too, so that it goes the same way from here on.
type Response struct {
	URL    string // canonical; empty when an import's Err concerns no one document
	Time   time.Time
	Status int // 0 for a file, and when no answer came
	Header http.Header
	Body   []byte // decompressed; empty unless the status is 2xx
	Raw    []byte // the body as it was received
	Err    error

	Rendered bool   // Body is the page as a browser showed it
	Warning  string // a fault that leaves the body usable

	// Release is nil unless the body is large. Such a body holds a share of the fetcher's memory
	// budget, for which others wait, until Release is called or the context of its request ends.
	// Call it when all that was made of the body is gone, and before waiting for another response.
	Release func()

	// These are set only by imports.
	IsRecord    bool            // Body is a string from a record, as [Response.SetRecord] has set it
	Place       string          // where it was read, for messages
	Name        string          // tells the format where content and type do not
	Format      document.Format // when the source states it
	Title, Lang string          // when the source states them
	Fields      string          // the other keys of a record, as a JSON object
}

// SetRecord makes a string from a record the body. Unlike a file it has no charset to find, and even
// its line ends are the author's choice.
func (r *Response) SetRecord(format document.Format, text []byte) {
	r.IsRecord, r.Format, r.Body, r.Header = true, format, text, textRecord
	if format == document.HTML {
		r.Header = htmlRecord
	}
}

var (
	textRecord = http.Header{"Content-Type": {"text/plain; charset=utf-8"}}
	htmlRecord = http.Header{"Content-Type": {"text/html; charset=utf-8"}}
)

// RetryAfter returns the wait that a response asks for, at most a day, or 0.
func (r *Response) RetryAfter() time.Duration {
	const day = 24 * time.Hour
	value := strings.TrimSpace(r.Header.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, day.Seconds()) * float64(time.Second))
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	// The server's clock may differ from ours, so its own date counts where it gives one.
	now, err := http.ParseTime(r.Header.Get("Date"))
	if err != nil {
		now = r.Time
	}
	return min(max(until.Sub(now), 0), day)
}

// SmallReply is how much is read of a reply other than 2xx, which keeps the connection open.
const SmallReply = 64 << 10

// IsCut reports whether Raw is less than the server meant to send: it is shorter than its stated
// length, or it is a reply other than 2xx that has filled the room for such replies.
func (r *Response) IsCut() bool {
	if r.Status == http.StatusNotModified || r.Status == http.StatusNoContent {
		return false // These have no body, whatever length they state.
	}
	if stated, err := strconv.Atoi(r.Header.Get("Content-Length")); err == nil {
		return len(r.Raw) < stated
	}
	return r.Status/100 != 2 && len(r.Raw) >= SmallReply
}
