package reason

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for r, want := range map[Reason]string{
		"":          "",
		Disallowed:  "disallowed by robots.txt",
		Status(404): "HTTP 404 Not Found",
		Status(599): "HTTP 599",

		UselessParam.With(`a"b`):                      `learned rule: the parameter "a\"b" does not change the page`,
		Fault.With("100%s\x1fsure"):                   "100%s sure",
		HostDown.Because(RobotsFault.Because(NoText)): "the host is down: robots.txt: a page has no text",
		AskedToWait.With("1h").Because(Status(503)):   "the host asked to wait 1h: HTTP 503 Service Unavailable",
		"a sentence of an older store":                "a sentence of an older store",
	} {
		if got := r.String(); got != want {
			t.Errorf("%q: got %q, want %q", string(r), got, want)
		}
	}
}

func TestOf(t *testing.T) {
	for err, want := range map[error]Reason{
		fmt.Errorf("fetch: %w", TimedOut): TimedOut,
		errors.New("no route"):            Fault.With("no route"),
	} {
		if got := Of(err); got != want {
			t.Errorf("%v: got %q", err, string(got))
		}
	}
}

func TestFormat1SentencesBecomeCodes(t *testing.T) {
	for sentence, want := range map[string]Reason{
		"":                                 "",
		"only linked from a nofollow page": NoFollow,
		"connection refused":               Fault.With("connection refused"),

		"not refreshed: HTTP 502 Bad Gateway":                      NotRefreshed.Because(Status(502)),
		`learned rule: the parameter "v" does not change the page`: UselessParam.With("v"),
		`redirect to "a\": b": bad`:                                BadRedirect.With(`a": b`, "bad"),
	} {
		if got := FromFormat1(sentence); got != want {
			t.Errorf("%q: got %q, want %q", sentence, string(got), string(want))
		}
	}
}

func TestEveryFormat1SentenceKeepsItsCodeAndHasWords(t *testing.T) {
	fill := strings.NewReplacer("%s", "7", "%q", `"x"`, "%v", "noindex")
	for _, s := range format1Sentences {
		if got := FromFormat1(fill.Replace(s.sentence)); got.Code() != s.code || words[s.code] == "" {
			t.Errorf("%q: got %q", s.sentence, string(got))
		}
	}
}
