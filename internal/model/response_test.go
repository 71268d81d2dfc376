package model

import (
	"net/http"
	"testing"
	"time"
)

func TestRetryAfter(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"2": 2 * time.Second, "Tue, 01 Jan 2030 00:01:00 GMT": time.Minute, "1e30": 24 * time.Hour, "-1": 0, "soon": 0,
	} {
		if got := (&Response{Time: now, Header: http.Header{"Retry-After": {value}}}).RetryAfter(); got != want {
			t.Errorf("%q: got %v", value, got)
		}
	}
}
