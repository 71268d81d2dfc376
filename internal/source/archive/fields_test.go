package archive

import (
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/read"
)

func TestFieldsFindTheText(t *testing.T) {
	const chat = `{"messages": [{"role": "user", "content": "Hi", "ip": "::1"}, {"role": "assistant", "content": "Yes?"}]}`
	for _, c := range []struct{ fields, record, want string }{
		{"", `{"html": "", "text": "a"}`, "a"},
		{"", chat, "Hi|Yes?"},
		{"", `{"conversations": [{"from": "human", "value": "a"}, {"from": "gpt", "value": ""}]}`, "a"},
		{"", `{"messages": [{"content": [{"type": "text", "text": "a"}, {"image_url": {"url": "b.png"}}]}]}`, "a|b.png"},
		{"", `{"messages": [{"content": null, "tool_calls": [{"function": {"name": "f", "arguments": "x"}}]}]}`, "f|x"},
		{"messages.1.content", chat, "Yes?"},
		{"messages.role", chat, "user|assistant"},
		{"doc.text", `{"doc_text": "b", "doc": {"text": "a"}}`, "a"},
		{"doc.text", `{"doc.text": "b", "doc": {"text": "a"}}`, "b"},
		{"q in a", `{"a": 7, "in": null, "q": ["x", "y"]}`, "x|y|7"},
		{"q in", `{"q": "x"}`, "x"},
		{"q", `{"q": ` + strings.Repeat("[", maxDepth+1) + "1" + strings.Repeat("]", maxDepth+1) + "}", "[1]"},

		{"doc", `{"id": 1, "doc": {"text": "a"}}`, `no text under "doc"; --field can name one of its keys: "id", "doc.text"`},
		{"body", `{"Body": null, "id": 1}`, `no text under "body"; --field can name one of its keys: "id"`},
		{"", `{"text": null}`, `no text under "html" or "text" or "messages" or "conversations", and no other key`},
	} {
		record, _ := textfile.ParseObject([]byte(c.record))
		text, err := Fields(strings.Fields(c.fields)).Text(record)
		got := strings.ReplaceAll(text.String(), "\n\n", "|")
		if err != nil {
			got = strings.TrimPrefix(err.Error(), "the record has ")
		}
		if got != c.want {
			t.Errorf("%q of %s: got %s, want %s", c.fields, c.record, got, c.want)
		}
	}
}

func TestAnImportKeepsWhatIsNotText(t *testing.T) {
	in := strings.NewReader(`{"q": "a", "doc": {"text": "b", "n": 1}}`)
	r := slices.Collect(Source{Detect: read.Detect, Paths: []string{"-"}, Stdin: in, Limit: 1000, Fields: Fields{"q", "doc.text", "anser"}}.Records())[0]
	if string(r.Body) != "a\n\nb" || r.Fields != `{"doc":{"text":"b","n":1}}` || !strings.Contains(r.Warning, `no "anser"`) {
		t.Errorf("got %q with %s and the warning %q", r.Body, r.Fields, r.Warning)
	}
}
