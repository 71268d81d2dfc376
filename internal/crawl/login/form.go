package login

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html/charset"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/read/html"
)

// A form is sent as a browser would when Enter is pressed in its password field: see "Constructing
// the entry list" in the HTML standard.

// submission is a form that is filled in.
type submission struct {
	action        string
	values        url.Values
	passwordField string
}

// form is a form element with its fields. The selections are empty where it has no such field.
type form struct {
	element                *goquery.Selection
	fields                 *goquery.Selection
	user, password, button *goquery.Selection
}

// fill finds the login form on a page, and fills it in.
func fill(response *model.Response, host config.Host, password string) (*submission, error) {
	page, encoding, err := html.Parse(response.Body, response.Header.Get("Content-Type"))
	if err != nil {
		return nil, reason.NoLoginPage.Because(reason.Of(err))
	}
	f, err := loginForm(page, host.LoginSelectors)
	switch {
	case err != nil:
		return nil, err
	case !strings.EqualFold(f.button.AttrOr("formmethod", f.element.AttrOr("method", "")), "post"):
		return nil, reason.LoginByGet
	case host.User != "" && nameOf(f.user) == "":
		return nil, reason.NoLoginField.With("user")
	case host.LoginSelectors.Button != "" && f.button.Length() == 0:
		return nil, reason.NoLoginField.With("button")
	}

	s := &submission{action: response.URL, values: f.defaults(), passwordField: nameOf(f.password)}
	if action := f.button.AttrOr("formaction", f.element.AttrOr("action", "")); !isSelf(action) {
		base, _ := resolve(response.URL, page.Find("base[href]").AttrOr("href", ""))
		if s.action, err = resolve(cmp.Or(base, response.URL), action); err != nil {
			return nil, reason.LoginElsewhere.With(fmt.Sprintf("%.50q", action))
		}
	}
	if host.User != "" {
		s.values.Set(nameOf(f.user), host.User)
	}
	for name, value := range host.LoginFields {
		s.values.Set(name, value)
	}
	s.values.Set(s.passwordField, password)
	s.encodeIn(cmp.Or(f.element.AttrOr("accept-charset", ""), encoding))
	return s, nil
}

func isSelf(action string) bool { return strings.TrimSpace(action) == "" || action[0] == '#' }

var loginWords = regexp.MustCompile(`(?i)log.?[io]n|sign.?in|session`)

// loginForm returns the one form that asks for a password that the user already has. It never
// guesses between two, since the other may open an account.
func loginForm(page *goquery.Document, given config.LoginSelectors) (*form, error) {
	var forms []*form
	for _, element := range page.Find("form").Filter(cmp.Or(given.Form, "*")).EachIter() {
		f := formOf(page, element, given)
		setsPassword := f.fields.FilterFunction(by(isPassword)).Length() > 1 || f.password.Is("[autocomplete=new-password]")
		isChosen := given.Form != "" || given.Password != ""
		if nameOf(f.password) != "" && (isChosen || !setsPassword) && !slices.ContainsFunc(forms, f.equals) {
			forms = append(forms, f)
		}
	}
	if len(forms) == 0 {
		return nil, reason.NoLoginForm
	}
	if len(forms) > 1 {
		forms = slices.DeleteFunc(forms, func(f *form) bool {
			return !loginWords.MatchString(withoutQuery(f.element.AttrOr("action", "")) + " " + f.element.AttrOr("id", "") + " " + nameOf(f.button))
		})
	}
	if len(forms) != 1 {
		return nil, reason.ManyLoginForms
	}
	return forms[0], nil
}

// equals is true for a form that a page has twice, as in its header and its body.
func (f *form) equals(other *form) bool {
	return f.element.AttrOr("action", "") == other.element.AttrOr("action", "") &&
		nameOf(f.user) == nameOf(other.user) && nameOf(f.password) == nameOf(other.password) && nameOf(f.button) == nameOf(other.button)
}

func formOf(page *goquery.Document, element *goquery.Selection, given config.LoginSelectors) *form {
	const controls = "input, button, select, textarea"
	within := element
	if element.Children().Length() == 0 {
		within = element.Closest("table") // The parser closes a form at once that opens between the rows of a table.
	}
	fields := page.Find(controls).Not(":disabled").FilterFunction(by(func(field *goquery.Selection) bool {
		if id, ok := field.Attr("form"); ok {
			return id == element.AttrOr("id", "")
		}
		return within.Contains(field.Nodes[0])
	}))
	choose := func(selector string, guess *goquery.Selection) *goquery.Selection {
		if selector != "" {
			return fields.Filter(selector).First()
		}
		return guess.First()
	}
	f := &form{element: element, fields: fields}
	f.password = choose(given.Password, fields.FilterFunction(by(isPassword)))
	f.button = choose(given.Button, fields.FilterFunction(by(isSubmit)))
	user := fields.Filter("[autocomplete~=username]").Not("[type=hidden]")
	if user.Length() == 0 {
		user = fields.Slice(0, max(fields.IndexOfSelection(f.password), 0)).FilterFunction(by(isText)).Last()
	}
	f.user = choose(given.User, user)
	return f
}

// defaults returns what the form sends if nothing is typed into it.
func (f *form) defaults() url.Values {
	values := url.Values{}
	for _, field := range f.fields.EachIter() {
		name := nameOf(field)
		switch kind := typeOf(field); {
		case name == "", kind == "button", kind == "reset", kind == "file", isSubmit(field) && !field.IsSelection(f.button):
		case kind == "image":
			values.Add(name+".x", "0")
			values.Add(name+".y", "0")
		case kind == "checkbox", kind == "radio":
			if field.Is("[checked]") {
				values.Add(name, field.AttrOr("value", "on"))
			}
		case kind == "select":
			option := field.Find("option[selected]").AddSelection(field.Find("option")).First()
			values.Add(name, option.AttrOr("value", strings.TrimSpace(option.Text())))
		case kind == "textarea":
			values.Add(name, field.Text())
		default:
			values.Add(name, field.AttrOr("value", ""))
		}
	}
	return values
}

// encodeIn spells the values in the charset that the server expects.
func (s *submission) encodeIn(name string) {
	encoding, name := charset.Lookup(name)
	if encoding == nil || strings.HasPrefix(name, "utf-") {
		return
	}
	for _, values := range s.values {
		for i, value := range values {
			values[i], _ = encoding.NewEncoder().String(value) // It escapes what the charset lacks.
		}
	}
}

func nameOf(field *goquery.Selection) string { return field.AttrOr("name", "") }

func typeOf(field *goquery.Selection) string {
	kind := strings.ToLower(field.AttrOr("type", ""))
	switch tag := goquery.NodeName(field); tag {
	case "input":
		return cmp.Or(kind, "text")
	case "button":
		return cmp.Or(kind, "submit")
	default:
		return tag
	}
}

func isPassword(field *goquery.Selection) bool { return typeOf(field) == "password" }

func isSubmit(field *goquery.Selection) bool {
	return typeOf(field) == "submit" || typeOf(field) == "image"
}

func isText(field *goquery.Selection) bool {
	return slices.Contains([]string{"text", "email", "tel", "number"}, typeOf(field))
}

func by(test func(*goquery.Selection) bool) func(int, *goquery.Selection) bool {
	return func(_ int, s *goquery.Selection) bool { return test(s) }
}
