//go:build linux

package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var (
	siteNames = flag.String("sites", "", "the manuals that quality crawls, by name or as developed-on or kept-aside (default: all, or none with -labelled)")
	labelled  = flag.String("labelled", "", "a folder for quality with pages/, labels.tsv (file, cluster, kind) and perhaps gold.jsonl (id, text)")
	examples  = flag.Int("examples", 0, "how many pages quality names for each kind of fault")
)

// quality measures what thresh drops and cuts with its default settings.
func quality() {
	wanted := strings.FieldsFunc(*siteNames, func(r rune) bool { return r == ',' })
	if len(wanted) == 0 && *labelled == "" {
		wanted = []string{"developed-on", "kept-aside"}
	}
	known := []string{"developed-on", "kept-aside"}
	for _, m := range slices.Concat(developedOn, keptAside) {
		known = append(known, m.name)
	}
	for _, name := range wanted {
		if !slices.Contains(known, name) {
			panic(fmt.Sprintf("-sites: there is no manual %q; choose from %s", name, strings.Join(known, ", ")))
		}
	}
	measureManuals("developed-on", developedOn, wanted)
	measureManuals("kept-aside", keptAside, wanted)
	if *labelled != "" {
		measureLabelled(*labelled)
	}
}

// figure counts the pages that have one kind of fault, among those that could have it.
type figure struct {
	name   string
	faulty []string
	among  int
}

func (f figure) String() string {
	return fmt.Sprintf("%d of %d %s (%.1f%%)", len(f.faulty), f.among, f.name, 100*share(len(f.faulty), f.among))
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// print shows the figure, with examples from all over its list.
func (f figure) print() {
	fmt.Printf("    %v\n", f)
	slices.Sort(f.faulty)
	shown := min(*examples, len(f.faulty))
	for i := range shown {
		fmt.Printf("      %q\n", f.faulty[i*len(f.faulty)/shown])
	}
}

func measureManuals(list string, all []manual, wanted []string) {
	totals := map[string]figure{}
	measured := 0
	for _, m := range all {
		if !slices.Contains(wanted, list) && !slices.Contains(wanted, m.name) {
			continue
		}
		root, err := m.root()
		if err != nil {
			fmt.Printf("  %s skipped: %v\n", m.name, err)
			continue
		}
		fmt.Printf("  %s (%s)\n", m.name, list)
		for _, f := range m.measure(root) {
			f.print()
			sum := totals[f.name]
			totals[f.name] = figure{name: f.name, faulty: append(sum.faulty, f.faulty...), among: sum.among + f.among}
		}
		measured++
	}
	if measured > 1 {
		fmt.Printf("  these %d %s manuals together\n", measured, list)
		for _, name := range slices.Sorted(maps.Keys(totals)) {
			fmt.Printf("    %v\n", totals[name])
		}
	}
}

// outcome is what a crawl made of a folder's files, by their paths in it.
type outcome struct {
	kept    map[string]string // to the main text
	dropped map[string]string // to the page that is kept instead
}

// crawlFolder serves a folder on loopback, and crawls it from some of its files.
func crawlFolder(root string, seeds []string, flags ...string) outcome {
	if len(seeds) == 0 {
		panic("there is no page to start from in " + root)
	}
	server := httptest.NewServer(serveFiles(root))
	defer server.Close()
	var list strings.Builder
	for _, seed := range seeds {
		fmt.Fprintln(&list, server.URL+(&url.URL{Path: "/" + seed}).EscapedPath())
	}
	seedFile := filepath.Join(scratch, "quality-seeds.txt")
	check(os.WriteFile(seedFile, []byte(list.String()), 0o644))
	store := freshStore()
	thresh(append([]string{"crawl", store, "--seeds=" + seedFile, "--delay=0", "--per-host=8"}, flags...)...).wait()

	type row struct {
		URL, Text   string
		DuplicateOf string `json:"duplicate_of"`
	}
	file := func(address string) string { return fileAt(must(url.Parse(address))) }
	o := outcome{kept: map[string]string{}, dropped: map[string]string{}}
	for _, r := range jsonLines[row](&thresh("export", store, "--format=jsonl").wait().out) {
		o.kept[file(r.URL)] = r.Text
	}
	for _, r := range jsonLines[row](&thresh("dups", store, "--format=jsonl").wait().out) {
		if _, isKept := o.kept[file(r.URL)]; !isKept { // A file may have several URLs.
			o.dropped[file(r.URL)] = file(r.DuplicateOf)
		}
	}
	return o
}

// fileAt returns the path of the file that is served at a URL.
func fileAt(u *url.URL) string {
	name := path.Clean("/" + u.Path)
	if strings.HasSuffix(u.Path, "/") {
		name = path.Join(name, "index.html")
	}
	return name[1:]
}

// serveFiles differs from [http.FileServer] in that it lists no folder and claims no charset.
func serveFiles(root string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := os.ReadFile(filepath.Join(root, fileAt(r.URL)))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		if isHTML(fileAt(r.URL)) {
			w.Header().Set("Content-Type", "text/html")
		}
		_, _ = w.Write(body) // The crawler hangs up on what it does not read.
	}
}

func isHTML(file string) bool { return path.Ext(file) == ".html" }

func jsonLines[T any](in io.Reader) []T {
	var rows []T
	for decoder := json.NewDecoder(in); decoder.More(); {
		var row T
		check(decoder.Decode(&row))
		rows = append(rows, row)
	}
	return rows
}
