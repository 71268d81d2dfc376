//go:build linux

package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

// Two small manuals, on which thresh makes none of the faults in faults.go. JSON-GLib's has many
// short pages that differ in a name or two, and Jinja's has long ones. Its search form and
// indexes have no section, and no text to cut.
var (
	jsonGLib = manual{pkg: "libjson-glib-doc", folder: "doc/json-glib-1.0", seeds: "*.html", content: "#main"}
	jinja    = manual{pkg: "python-jinja2-doc", folder: "doc/python-jinja2-doc/html", seeds: "*.html", content: "[role=main]:has(section)"}
)

func installed(t *testing.T, m manual) (root string) {
	t.Helper()
	root = filepath.Join("/usr/share", m.folder)
	if _, err := os.Stat(filepath.Join(root, "index.html")); err != nil {
		testkit.Skip(t, "Debian's "+m.pkg+" is not installed")
	}
	return root
}

func TestNoPageIsLostAndNoTextIsCut(t *testing.T) {
	roots := map[string]string{jsonGLib.pkg: installed(t, jsonGLib), jinja.pkg: installed(t, jinja)}
	scratch = t.TempDir()
	build("-pgo=off")

	for _, m := range []manual{jsonGLib, jinja} {
		root := roots[m.pkg]
		figures := m.measure(root)
		if read, files := figures[0].among, len(must(filepath.Glob(filepath.Join(root, m.seeds)))); read != files {
			t.Errorf("%s: %d of %d pages are kept or dropped", m.pkg, read, files)
		}
		for _, f := range figures {
			if len(f.faulty) > 0 || f.among == 0 {
				t.Errorf("%s: %v: %q", m.pkg, f, f.faulty)
			}
		}
	}

	// The measures notice when thresh is set up to fail.
	figures := jsonGLib.measure(roots[jsonGLib.pkg], "--threshold=0.6", "--set=dedup.look_alikes=drop", "--set=extract.content=p")
	if lost, cut := figures[0], figures[len(figures)-1]; len(lost.faulty) == 0 || len(cut.faulty) == 0 {
		t.Errorf("bad settings gave %v, and %v", lost, cut)
	}
}
