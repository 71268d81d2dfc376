package login

import (
	"net/http"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
)

// filled returns a page's submission as its path and body, or the code of its error.
func filled(page string, host config.Host) string {
	response := &model.Response{URL: "https://h/a/login?x=1", Header: http.Header{"Content-Type": {"text/html"}}, Body: []byte(page)}
	s, err := fill(response, host, "pä")
	if err != nil {
		return string(reason.Of(err).Code())
	}
	return strings.TrimPrefix(s.action, "https://h") + " " + s.values.Encode()
}

const (
	fields = `<input name=u><input type=password name=p>`
	typed  = "p=p%C3%A4&u=me"
)

func post(attributes, content string) string {
	return "<form method=POST " + attributes + ">" + content + "</form>"
}

func TestTheLoginFormIsFoundAndFilledIn(t *testing.T) {
	for _, c := range []struct{ page, want string }{
		{post("", fields), "/a/login?x=1 " + typed},
		{"<base href=/b/>" + post("action=in", fields), "/b/in " + typed},
		{"<base href=/b/>" + post("action=#", fields), "/a/login?x=1 " + typed},
		{post("action=/in", `<input type=hidden name=z value="a b"><input name=zz value=1 disabled>`+fields), "/in " + typed + "&z=a+b"},
		{post("action=/in", fields+`<button type=button name=w>Show</button><button name=x value=in></button><input type=submit name=y>`), "/in " + typed + "&x=in"},
		{post("action=/in", fields+`<input type=image name=x formaction=/other>`), "/other " + typed + "&x.x=0&x.y=0"},
		{post("action=/in", fields+`<input type=checkbox name=x><input type=checkbox name=y checked>`), "/in " + typed + "&y=on"},
		{post("action=/in", fields+`<select name=x><option>a<option selected value=2>b</select><select name=y><option>c</select>`), "/in " + typed + "&x=2&y=c"},
		{post("action=/in", `<input name=x>`+fields+`<input name=y>`), "/in " + typed + "&x=&y="},
		{post("action=/in", `<input name=u autocomplete=username><input name=x><input type=password name=p>`), "/in " + typed + "&x="},
		{post("action=/in id=f", `<input name=u>`) + `<input type=password name=p form=f>`, "/in " + typed},
		{"<table>" + post("action=/in", "<tr><td>"+fields+"</tr>") + "</table>", "/in " + typed},
		{"<meta charset=latin1>" + post("action=/in", fields), "/in p=p%E4&u=me"},

		{post("action=/find", "<input name=q>") + post("action=/in", fields), "/in " + typed},
		{post("action=/new", fields+"<input type=password name=again>") + post("action=/in", fields), "/in " + typed},
		{post("action=/new", "<input name=u><input type=password name=p autocomplete=new-password>") + post("action=/in", fields), "/in " + typed},
		{post("action=/join", fields) + post("action=/sign-in", fields), "/sign-in " + typed},
		{post("action=/in", fields) + post("action=/in", fields), "/in " + typed},

		{post("action=/one", fields) + post("action=/two", fields), "many-login-forms"},
		{post("action=/new", fields+"<input type=password name=again>"), "no-login-form"},
		{fields, "no-login-form"},
		{"<form>" + fields + "</form>", "login-by-get"},
		{post("", "<input type=password name=p>"), "no-login-field"},
		{post("action=javascript:go()", fields), "login-elsewhere"},
	} {
		if got := filled(c.page, config.Host{User: "me"}); got != c.want {
			t.Errorf("%s: got %q, want %q", c.page, got, c.want)
		}
	}
}

func TestSettingsOverruleTheGuess(t *testing.T) {
	page := post("action=/login", fields) + post("action=/staff", `<input name=u><input name=trap><input type=password name=pin>
		<input type=password name=p><input type=hidden name=realm value=a><button name=cancel></button><button name=go></button>`)
	host := config.Host{User: "me", LoginFields: map[string]string{"realm": "b", "x": "1"}}
	host.LoginSelectors = config.LoginSelectors{Form: "[action='/staff']", User: "[name=u]", Password: "[name=p]", Button: "[name=go]"}
	if got, want := filled(page, host), "/staff go=&p=p%C3%A4&pin=&realm=b&trap=&u=me&x=1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
