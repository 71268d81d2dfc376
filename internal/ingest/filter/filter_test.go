package filter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/testkit"
)

func line(paragraphs ...string) string {
	text, _ := json.Marshal(strings.Join(paragraphs, "\n\n"))
	return `{ "n": 1.50, "text" : ` + string(text) + " }"
}

func story(seed int) string { return line(testkit.Prose(seed, 100)...) }

func put(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

// contentOf returns "" for a file that is missing.
func contentOf(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func optionsFor(t *testing.T, log io.Writer, paths ...string) Options {
	t.Helper()
	cfg := config.Default()
	cfg.Fetch.MaxBody = 10_000
	o := Options{Config: &cfg, Output: "out", Dropped: "dropped", Log: slog.New(slog.NewTextHandler(log, nil))}
	var err error
	if o.Inputs, err = Shards(paths, nil, o.Log); err != nil {
		t.Fatal(err)
	}
	return o
}

// run filters files with these contents. Those whose number is below against are only compared with.
func run(t *testing.T, against int, contents ...string) (out, dropped, log string, err error) {
	t.Chdir(t.TempDir())
	var paths []string
	for i, content := range contents {
		paths = append(paths, string(rune('a'+i)))
		put(t, paths[i], content)
	}
	var logged bytes.Buffer
	o := optionsFor(t, &logged, paths...)
	o.Against, o.Inputs = o.Inputs[:against], o.Inputs[against:]
	_, err = Run(t.Context(), o)
	for line := range strings.Lines(contentOf("dropped")) {
		var d Drop
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			t.Fatal(err)
		}
		dropped += d.Record + "=" + d.DuplicateOf + " "
	}
	return contentOf("out"), dropped, logged.String(), err
}

func TestRecordsPassAsTheyAre(t *testing.T) {
	a, b, huge := story(1), story(2), line(strings.Repeat("word ", 50_000))
	nearA := line(append(testkit.Prose(1, 100), "Updated today.")...)
	for name, c := range map[string]struct {
		against             int
		files               []string
		out, dropped, warns string
	}{
		"line ends":   {files: []string{a + "\r\n\r\n" + nearA + "\r\n" + b}, out: a + "\r\n\r\n" + b, dropped: "a:3=a:1 "},
		"two files":   {files: []string{"\ufeff" + a, "", "\ufeff" + b + "\n" + a}, out: "\ufeff" + a + "\n" + b + "\n", dropped: "c:2=a:1 "},
		"empty texts": {files: []string{line() + "\n" + line()}, out: line() + "\n" + line()},
		"bad records": {files: []string{"{x\n" + a + "\n{x\n"}, out: "{x\n" + a + "\n{x\n", warns: "2 records like this: also a:3"},
		"too large":   {files: []string{huge + "\n" + a + "\n" + huge}, out: huge + "\n" + a + "\n" + huge, warns: "a:1: too large"},
		"a test set":  {against: 1, files: []string{a + "\n" + a, nearA + "\n" + b}, out: b, dropped: "b:1=a:1 "},
	} {
		out, dropped, log, err := run(t, c.against, c.files...)
		if out != c.out || dropped != c.dropped || !strings.Contains(log, c.warns) || err != nil {
			t.Errorf("%s: got %.60q, dropped %q, log %q, error %v", name, out, dropped, log, err)
		}
	}
}

func TestAWrongFieldIsRefusedWithTheKeys(t *testing.T) {
	out, _, _, err := run(t, 0, story(1), `{"id": 1, "body": "x"}`+"\n{x")
	if !errors.Is(err, ErrUsage) || !strings.HasSuffix(err.Error(), `"id", "body"`) || out != "" {
		t.Errorf("got %v after %q", err, out)
	}
}

func TestTheResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	const records, distinct = 1536, 7 * 132 // in a dozen batches
	var file strings.Builder
	for i := range records {
		own := testkit.Prose(i*7%distinct, 50)
		fmt.Fprintln(&file, line(append(append(own, fmt.Sprint("Seen ", i%2, " times.")), testkit.Prose("terms", 400)...)...))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, onOne, _, _ := run(t, 0, file.String())
	runtime.GOMAXPROCS(5)
	_, onFive, _, _ := run(t, 0, file.String())
	if want := records - distinct/7; onOne != onFive || strings.Count(onOne, "=") != want {
		t.Errorf("dropped %d on one core and %d on five, want %d", strings.Count(onOne, "="), strings.Count(onFive, "="), want)
	}
}

func TestParquetKeepsItsRowsAndMetadata(t *testing.T) {
	type row struct {
		Text string           `parquet:"text,zstd"`
		Tags []string         `parquet:"tags,list"`
		Meta map[string]int32 `parquet:"meta"`
	}
	text := func(seed int) string { return testkit.Prose(seed, 50)[0] }
	rows := []row{{text(1), []string{"a", "b"}, map[string]int32{"n": 1}}, {Text: text(1)}, {text(2), []string{"c"}, map[string]int32{"m": 2}}}
	var file bytes.Buffer
	if err := parquet.Write(&file, rows, parquet.KeyValueMetadata("origin", "mill")); err != nil {
		t.Fatal(err)
	}
	out, dropped, _, err := run(t, 0, file.String())
	if err != nil || dropped != "a:2=a:1 " {
		t.Fatalf("dropped %q: %v", dropped, err)
	}
	got, err := parquet.Read[row](strings.NewReader(out), int64(len(out)))
	if err != nil || !reflect.DeepEqual(got, []row{rows[0], rows[2]}) || !strings.Contains(out, "mill") {
		t.Errorf("got %v, %v", got, err)
	}
}
