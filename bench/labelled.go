//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// label says which pages are the same: those of one cluster.
type label struct{ cluster, kind string }

func measureLabelled(folder string) {
	labels := readLabels(filepath.Join(folder, "labels.tsv"))
	root := filepath.Join(folder, "pages")
	o := crawlFolder(root, slices.Sorted(maps.Keys(labels)), "--max-depth=0")
	fmt.Printf("  %s (labelled)\n", folder)
	scoreDuplicates(o, labels)

	gold, err := os.ReadFile(filepath.Join(folder, "gold.jsonl"))
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	check(err)
	scoreMainText(o, labels, jsonLines[goldText](bytes.NewReader(gold)))
}

func readLabels(file string) map[string]label {
	labels := map[string]label{}
	for i, line := range strings.Split(strings.TrimRight(string(must(os.ReadFile(file))), "\r\n"), "\n") {
		cells := strings.Split(strings.TrimSuffix(line, "\r"), "\t")
		if len(cells) < 3 {
			panic(fmt.Sprintf("%s:%d: expected a file, a cluster and a kind, parted by tabs", file, i+1))
		}
		if isHeader := i == 0 && cells[0] == "file"; !isHeader {
			labels[cells[0]] = label{cluster: cells[1], kind: cells[2]}
		}
	}
	return labels
}

// scoreDuplicates counts a drop as right when the kept page is of the same cluster. All but one page
// of each cluster should be dropped.
func scoreDuplicates(o outcome, labels map[string]label) {
	wrong := figure{name: "drops wrong", among: len(o.dropped)}
	for file, original := range o.dropped {
		if labels[file].cluster != labels[original].cluster {
			wrong.faulty = append(wrong.faulty, fmt.Sprintf("%s (%s) for %s", file, labels[file].kind, original))
		}
	}
	unread := figure{name: "pages neither kept nor dropped", among: len(labels)}
	clusters := map[string]bool{}
	for file, l := range labels {
		clusters[l.cluster] = true
		if _, isKept := o.kept[file]; !isKept && o.dropped[file] == "" {
			unread.faulty = append(unread.faulty, file)
		}
	}
	right := len(o.dropped) - len(wrong.faulty)
	printScores("duplicates", share(right, len(o.dropped)), share(right, len(labels)-len(clusters)))
	wrong.print()
	unread.print()
}

// goldText is the main text that a page should give.
type goldText struct{ ID, Text string }

// scoreMainText compares runs of four words, and averages over the pages that were not dropped.
func scoreMainText(o outcome, labels map[string]label, gold []goldText) {
	var precision, recall float64
	scored := 0
	for _, page := range gold {
		_, isLabelled := labels[page.ID]
		if !isLabelled || o.dropped[page.ID] != "" {
			continue
		}
		got, gotCount := wordRuns(o.kept[page.ID])
		want, wantCount := wordRuns(page.Text)
		both := 0
		for run, count := range got {
			both += min(count, want[run])
		}
		precision += share(both, gotCount)
		recall += share(both, wantCount)
		scored++
	}
	if scored == 0 {
		panic("no id in gold.jsonl is that of a kept file in labels.tsv")
	}
	printScores(fmt.Sprintf("main text of %d pages", scored), precision/float64(scored), recall/float64(scored))
}

// wordRuns counts each run of four words. A shorter text is one run.
func wordRuns(text string) (counts map[string]int, total int) {
	const length = 4
	all := strings.FieldsFunc(text, isNoWordPart)
	total = max(1, len(all)-length+1)
	counts = map[string]int{}
	for i := range total {
		counts[strings.Join(all[i:min(i+length, len(all))], " ")]++
	}
	return counts, total
}

func printScores(what string, precision, recall float64) {
	f1 := 0.0
	if precision+recall > 0 {
		f1 = 2 * precision * recall / (precision + recall)
	}
	fmt.Printf("    %s: F1 %.3f, precision %.3f, recall %.3f\n", what, f1, precision, recall)
}
