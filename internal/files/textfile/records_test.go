package textfile

import (
	"bufio"
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"
)

func open(t *testing.T, file string) *bufio.Reader {
	t.Helper()
	in, err := NewReader(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return in
}

// transcript lists records and errors. A LineError is "skip", and any other error is "stop".
func transcript[T any](records iter.Seq2[T, error], show func(T) string) string {
	var parts []string
	for record, err := range records {
		_, ofLine := errors.AsType[*LineError](err)
		switch {
		case ofLine:
			parts = append(parts, "skip "+err.Error())
		case err != nil:
			parts = append(parts, "stop "+err.Error())
		default:
			parts = append(parts, show(record))
		}
	}
	return strings.Join(parts, " | ")
}

func showLine(l Line) string { return fmt.Sprintf("%d %s", l.Number, l.Text) }

func TestLines(t *testing.T) {
	for _, c := range []struct{ in, want string }{
		{"", ""},
		{"a\r\n\r\n \u200bb\u00a0", "1 a | 3 b"},
		{"# x\n// x\n```\n//a\n", "4 //a"},
		{"12345678", "1 12345678"},
		{"12345678\n", "1 12345678"},
		{"123456789\na", "skip f:1: too large: the line has over 8 bytes | 2 a"},
		{strings.Repeat("x", 3*SampleSize) + "\na", "skip f:1: too large: the line has over 8 bytes | 2 a"},
		{cutShort(gzipped("a\nhalf")), "1 a | stop f:2: unexpected EOF"},
	} {
		if got := transcript(Lines(open(t, c.in), "f", 8), showLine); got != c.want {
			t.Errorf("%.40q:\n got %.200s\nwant %s", c.in, got, c.want)
		}
	}
}

func TestIsJSON(t *testing.T) {
	for _, c := range []struct {
		in   string
		want bool
	}{
		{`{"a":1}`, true},
		{"[\n", true},
		{`[ "a"]`, true},
		{"# x\n```json\n\n[{", true},
		{"", false},
		{"[::1]:80/", false},
		{"{name},url", false},
		{"url\n{\"a\":1}", false},
	} {
		if got := IsJSON(open(t, c.in)); got != c.want {
			t.Errorf("IsJSON(%q) = %v", c.in, got)
		}
	}
}

func TestJSON(t *testing.T) {
	huge := `"` + strings.Repeat("x", 2*SampleSize) + `"`
	for _, c := range []struct{ in, want string }{
		{"{\"a\":1}\n\n# x\n{broken\n{}", `1 {"a":1} | 4 {broken | 5 {}`},
		{"[]", ""},
		{`["a", {"b":2}]`, `1 "a" | 1 {"b":2}`},
		{"\n[\n1,\n{\n},\n3\n]\n", "3 1 | 4 {\n} | 6 3"},
		{"{\n}\n{\n}", "1 {\n} | 3 {\n}"},
		{"[" + strings.Repeat("\n", 9000) + "1]", "9001 1"},
		{"{ \n}", "1 { \n}"},
		{"# x\n[1,\n2]", "2 1 | 3 2"},
		{"```json\n{\n}\n```\n", "2 {\n}"},
		{"[1]\n# x\n[2]\n", "1 1 | 3 2"},
		{"[1]\n\nrest", "1 1 | stop f:3: invalid character 'r' at start of value"},
		{"{\n}\n}\n{\n}", "1 {\n} | stop f:3: invalid character '}' at start of value"},
		{"[1,\n\nx]", "1 1 | stop f:3: invalid character 'x' at start of value"},
		{"[1,\n{\"a\":", "1 1 | stop f:2: unexpected EOF"},
		{"[{},\n{}", "1 {} | 2 {} | stop f:2: unexpected EOF"},
		{"[{},", "1 {} | stop f:1: unexpected EOF"},
		{cutShort(gzipped("{\n}\n")), "1 {\n} | stop f:3: unexpected EOF"},
		{"[1,\n" + huge + "]", "1 1 | stop f:2: too large: the value is over the size limit"},
		{"{\"a\":" + huge + "}\n{}", "skip f:1: too large: the line has over 100 bytes | 2 {}"},
	} {
		if got := transcript(JSON(open(t, c.in), "f", 100), showLine); got != c.want {
			t.Errorf("%.40q:\n got %.200q\nwant %q", c.in, got, c.want)
		}
	}
}

func TestObjects(t *testing.T) {
	for _, c := range []struct{ in, want string }{
		{`{"Page URL": "a\u00e9"}`, "aé"},
		{`{"page_url": 1.50},`, "1.50"},
		{`{"pageurl": true}`, "true"},
		{`{"pageurl": null}`, ""},
		{`{"pageurl": ["a"]}`, ""},
		{`{"other": "a"}`, ""},
		{`{"Page URL": "a", "pageurl": "b", "pageurl_": "c"}`, "b"},
		{`{"page_url": "a", "Page URL": "b", "pageUrl": "c"}`, "b"},
		{`[1]`, "not a JSON object"},
		{`null`, "not a JSON object"},
		{`{"a":`, "not valid JSON: unexpected end of JSON input"},
	} {
		object, err := ParseObject([]byte(c.in))
		got := Scalar(object.Get("pageurl"))
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.in, got, c.want)
		}
	}
}
