//go:build linux

package main

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime/pprof"

	"github.com/thresh/thresh/internal/ui/cli"
)

// profile writes cmd/thresh/default.pgo, from three crawls of the manuals that speed crawls, one
// import, and two runs of dedup on their text. The compiler finds hot functions by name, so the file goes stale as they are moved or renamed.
func profile() {
	crawl := []string{"crawl", "--delay=0", "--per-host=8"}
	for _, m := range developedOn[:4] {
		server := httptest.NewServer(serveFiles(must(m.root())))
		defer server.Close()
		crawl = append(crawl, server.URL+"/")
	}
	load := []string{"import", documents(20_000, func(i int) []string { return words(i-i%5/4, 300) })} // Every fifth is a copy.
	texts := realPages(developedOn, 4<<20)
	filter := func(texts []string) []string {
		return []string{"dedup", records(texts), "--output", filepath.Join(scratch, "kept.jsonl")}
	}

	merge := []string{"tool", "pprof", "-proto", "-output=cmd/thresh/default.pgo"}
	for i, command := range [][]string{crawl, crawl, crawl, load, filter(texts), filter(withPrompts(texts, 20_000))} {
		file := filepath.Join(scratch, fmt.Sprint(i, ".pprof"))
		p := start(must(os.Executable()), append([]string{"profiled", file, freshStore()}, command...)...).wait()
		fmt.Printf("  %s: %v\n", command[0], p)
		merge = append(merge, file)
	}
	start("go", merge...).wait()
}

// runProfiled is thresh, with its CPU profile written to a file.
func runProfiled(file string, args []string) (exitCode int) {
	out := must(os.Create(file))
	defer out.Close()
	check(pprof.StartCPUProfile(out))
	defer pprof.StopCPUProfile()
	os.Args = append([]string{"thresh"}, args...)
	return cli.Main()
}
