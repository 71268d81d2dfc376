package login

import (
	"net/http"
	"testing"

	"github.com/thresh/thresh/internal/model"
)

func lookAt(page string) look {
	if page == "" {
		return lookOf(&model.Response{Status: http.StatusFound}, "p")
	}
	return lookOf(&model.Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/html"}}, Body: []byte(page)}, "p")
}

func TestWhichPagesProveALogin(t *testing.T) {
	const redirect, form, logout = "", "<input type=password name=p>", "<a href='?do=logout&key=1'>Leave</a>"
	for _, c := range []struct {
		in, out string
		want    bool
	}{
		{"Text", redirect, true},
		{"Text", "Text" + form, true},
		{"Text" + logout, "Text", true},
		{"<form action=/accounts/logout/></form>", "Text", true},
		{"<title>Notes</title>", "<title>Members only</title>", true},
		{form + logout, redirect, true},
		{"<input type=password name=other>", redirect, true},
		{"It is 9:00", "It is 9:01", false},
		{"Text" + logout, "Text" + logout, false},
		{"<title>Wrong password</title>" + form, "<title>Log in</title>" + form, false},
		{redirect, "Text", false},
	} {
		if got := (witness{in: lookAt(c.in), out: lookAt(c.out)}).isTelling(); got != c.want {
			t.Errorf("%q and %q: got %v", c.in, c.out, got)
		}
	}
}
