package filter

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/testkit"
)

// tree returns the contents of all files below the working folder, but for the input.
func tree(t *testing.T) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(path, "in/") {
			files[path] = contentOf(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestEachShardKeepsItsFormatAndCompression(t *testing.T) {
	t.Chdir(t.TempDir())
	type row struct {
		Doc struct{ Text string }
	}
	record := func(seed int) string { return fmt.Sprintf(`{"doc": {"text": %q}}`+"\n", testkit.Prose(seed, 50)[0]) }
	rows := make([]row, 2)
	rows[0].Doc.Text, rows[1].Doc.Text = testkit.Prose(1, 50)[0], testkit.Prose(3, 50)[0]
	var zipped, table bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, err := io.WriteString(zipper, record(1)+record(2))
	if err := errors.Join(err, zipper.Close(), parquet.Write(&table, rows)); err != nil {
		t.Fatal(err)
	}
	packer, _ := zstd.NewWriter(nil)
	put(t, "in/a/part-0", zipped.String())
	put(t, "in/b.parquet", table.String())
	put(t, "in/c.jsonl.zst", string(packer.EncodeAll([]byte(record(2)), nil)))
	put(t, "in/info.json", `{"splits": 3}`)
	put(t, "in/.cache/d.jsonl", record(4))

	var log bytes.Buffer
	o := optionsFor(t, &log, "in")
	o.ToFolder, o.Fields = true, []string{"doc.text"}
	if n, err := Run(t.Context(), o); err != nil || n != (Counts{Read: 5, Kept: 3, Exact: 2}) {
		t.Fatalf("got %+v, %v", n, err)
	}
	out := tree(t)
	if names := slices.Sorted(maps.Keys(out)); fmt.Sprint(names) != "[dropped out/a/part-0 out/b.parquet out/c.jsonl.zst]" || !strings.Contains(log.String(), "info.json: left out") {
		t.Errorf("got %v, and the log %s", names, &log)
	}
	for name, c := range map[string]struct{ magic, want string }{
		"out/a/part-0": {"\x1f\x8b", record(1) + record(2)}, "out/c.jsonl.zst": {"\x28\xb5", ""},
	} {
		content, _ := textfile.Decompress(strings.NewReader(out[name]))
		if got, err := io.ReadAll(content); err != nil || string(got) != c.want || !strings.HasPrefix(out[name], c.magic) {
			t.Errorf("%s has %q: %v", name, got, err)
		}
	}
	if got, err := parquet.ReadFile[row]("out/b.parquet"); err != nil || !slices.Equal(got, rows[1:]) {
		t.Errorf("got %v, %v", got, err)
	}
}

// putFamily writes three shards of two batches each. Many records are look-alikes, whose copies come in later shards.
func putFamily(t *testing.T) {
	const perShard = batchLines + 50
	frame := strings.Join(testkit.Prose("frame", 240), " ")
	for shard := range 3 {
		var file strings.Builder
		for i := range perShard {
			n := (shard*perShard + i) * 7 % 900
			switch i % 16 {
			case 0:
				fmt.Fprintln(&file, line(fmt.Sprintf("%s Depot %d sent %d tonnes to the coast.%s", frame, i, i*7919, strings.Repeat(" Updated today.", shard%2))))
			case 1:
				fmt.Fprintln(&file, "{broken")
			default:
				fmt.Fprintln(&file, line(testkit.Prose(n, 20)[0]))
			}
		}
		put(t, fmt.Sprintf("in/%d.jsonl", shard), file.String())
	}
}

// stopAfter runs a filter until it has judged so many records.
func stopAfter(t *testing.T, o Options, records int) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(p Progress) {
		if p.Read >= records {
			cancel()
		}
	}
	if _, err := Run(ctx, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func TestAStoppedRunGoesOnToTheSameResult(t *testing.T) {
	const judged = 2*batchLines + 50 // the first shard, and a batch of the second
	for name, c := range map[string]struct {
		toFile  bool
		change  func(*Options)
		resumed int
	}{
		"shards":   {resumed: judged},
		"one file": {toFile: true, resumed: judged},
		"a torn journal": {resumed: batchLines + 50, change: func(*Options) {
			if journal := contentOf("out/.thresh-journal"); journal != "" {
				put(t, "out/.thresh-journal", journal[:len(journal)-1])
			}
		}},
		"a spoilt shard": {resumed: judged, change: func(*Options) { put(t, "out/0.jsonl", "") }},
		"other settings": {change: func(o *Options) { o.Config.Dedup.LookAlikes = "drop" }},
		"other input": {change: func(*Options) {
			put(t, "in/2.jsonl", strings.Replace(contentOf("in/2.jsonl"), "Depot", "Deput", 1))
		}},
	} {
		var trees [2]map[string]string
		var counts [2]Counts
		for i := range trees {
			t.Chdir(t.TempDir())
			putFamily(t)
			o := optionsFor(t, io.Discard, "in")
			o.ToFolder = !c.toFile
			if i == 1 {
				stopAfter(t, o, judged)
			}
			if c.change != nil {
				c.change(&o)
			}
			var err error
			if counts[i], err = Run(t.Context(), o); err != nil {
				t.Fatal(err)
			}
			trees[i] = tree(t)
		}
		counts[0].Resumed = c.resumed
		if counts[0] != counts[1] || counts[0].Near == 0 || !maps.Equal(trees[0], trees[1]) {
			t.Errorf("%s: got %+v in %v, want %+v", name, counts[1], slices.Sorted(maps.Keys(trees[1])), counts[0])
		}
		for path := range trees[1] {
			if strings.HasPrefix(filepath.Base(path), ".") {
				t.Errorf("%s: %s is left", name, path)
			}
		}
	}
}

func TestAFinishedShardIsNotWrittenAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "in/a.jsonl", story(1))
	put(t, "in/b.jsonl", story(2))
	o := optionsFor(t, io.Discard, "in")
	o.ToFolder = true
	stopAfter(t, o, 2)
	if err := os.Link("out/a.jsonl", "first"); err != nil {
		t.Fatal(err)
	}
	_, err := Run(t.Context(), o)
	first, _ := os.Stat("first")
	now, _ := os.Stat("out/a.jsonl")
	if err != nil || !os.SameFile(first, now) || contentOf("out/b.jsonl") != story(2) {
		t.Errorf("got %v, %v", now, err)
	}
}
