//go:build linux

package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var python = flag.String("python", "python3", "the Python that has daft and datasketch, for dedup")

// filter is a program that reads JSON Lines and writes the records that it keeps, to a file or into a folder.
type filter struct {
	name  string
	start func(in, out string) *process
}

var filters = []filter{
	{name: "thresh", start: func(in, out string) *process { return thresh("dedup", in, "--output", out) }},
	{name: "Daft", start: func(in, out string) *process { return start(*python, "bench/peers/daft_dedup.py", in, out) }},
	{name: "datasketch", start: func(in, out string) *process { return start(*python, "bench/peers/datasketch_dedup.py", in, out) }},
	{name: "gzip -6", start: func(in, _ string) *process { return start("gzip", "-6", "--keep", "--force", in) }},
}

// dedupWithPeers runs `thresh dedup` and its peers on real text.
func dedupWithPeers() {
	check(os.Setenv("DAFT_ANALYTICS_ENABLED", "0")) // or it would report each run to its makers
	check(os.Setenv("DO_NOT_TRACK", "1"))
	check(os.Setenv("DAFT_PROGRESS_BAR", "0"))
	if err := exec.Command(*python, "-c", "import daft, datasketch").Run(); err != nil {
		fmt.Println("  skipped: install conda-forge's getdaft and datasketch, and give -python:", err)
		return
	}
	texts := realPages(slices.Concat(developedOn, []manual{essays}), 4<<20)
	compareFilters("prose and manuals", texts)
	compareFilters("records that share prompts", withPrompts(texts, 25_000))
}

// compareFilters lets the programs take turns, and prints each one's medians.
func compareFilters(name string, texts []string) {
	const rounds = 7
	in := records(texts)
	fmt.Printf("  %s: %d records, %d MB\n", name, len(texts), must(os.Stat(in)).Size()/1e6)
	out := filepath.Join(scratch, "kept.jsonl")
	cpu, wall := make([][]time.Duration, len(filters)), make([][]time.Duration, len(filters))
	for round := range rounds {
		for i, f := range filters {
			check(os.RemoveAll(out))
			p := f.start(in, out).wait()
			cpu[i], wall[i] = append(cpu[i], p.cpu), append(wall[i], p.wall)
			if round == rounds-1 {
				p.cpu, p.wall = median(cpu[i]), median(wall[i])
				_, dropped, _ := strings.Cut(p.log.String(), "Dropped:")
				fmt.Printf("    %-10s %v; dropped: %s\n", f.name, p, cmp.Or(strings.TrimSpace(dropped), "none"))
			}
		}
	}
}
