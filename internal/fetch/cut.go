package fetch

import (
	"net/http"
	"strconv"
)

// IsCut reports whether Raw is less than the server meant to send: it is shorter than its stated
// length, or it is a reply other than 2xx that has filled the room for such replies.
func (r *Response) IsCut() bool {
	if r.Status == http.StatusNotModified || r.Status == http.StatusNoContent {
		return false // These have no body, whatever length they state.
	}
	if stated, err := strconv.Atoi(r.Header.Get("Content-Length")); err == nil {
		return len(r.Raw) < stated
	}
	return r.Status/100 != 2 && len(r.Raw) >= smallReply
}
