//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/thresh/thresh/dupcheck"
)

// chart draws each measure against the share of words replaced at random in a text of 600.
func chart() {
	const path, trials, most = "docs/measures.svg", 100, 30
	checker, random := must(dupcheck.New(dupcheck.Options{})), rand.New(rand.NewPCG(1, 1))
	x := func(percent int) int { return 50 + 15*percent }
	y := func(value float64) float64 { return 270 - 250*value }
	var points [3]string
	var last [3]float64
	for percent := range most + 1 {
		last = [3]float64{}
		for trial := range trials {
			text := strings.Fields(strings.Join(words(trial, 600), " "))
			before := checker.Profile(dupcheck.Page{Blocks: []string{strings.Join(text, " ")}})
			for _, at := range random.Perm(len(text))[:len(text)*percent/100] {
				text[at] = vocabulary[random.IntN(len(vocabulary))]
			}
			v := checker.Compare(before, checker.Profile(dupcheck.Page{Blocks: []string{strings.Join(text, " ")}}))
			for i, value := range [3]float64{v.Similarity, v.Jaccard, v.FuzzyHamming} {
				last[i] += value / trials
			}
		}
		for i, value := range last {
			points[i] += fmt.Sprintf("%d,%.1f ", x(percent), y(value))
		}
	}
	var svg strings.Builder
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 320" font-family="sans-serif" font-size="12">` + "\n")
	svg.WriteString(`<rect width="680" height="320" fill="#fff"/><text x="275" y="310" text-anchor="middle">words replaced</text>` + "\n")
	for step := range 6 {
		fmt.Fprintf(&svg, `<path d="M50 %.0fH500" stroke="#ddd"/><text x="22" y="%.0f">%.1f</text>`+"\n", y(float64(step)/5), y(float64(step)/5)+4, float64(step)/5)
	}
	for percent := 0; percent <= most; percent += 5 {
		fmt.Fprintf(&svg, `<text x="%d" y="288" text-anchor="middle">%d%%</text>`+"\n", x(percent), percent)
	}
	limits := checker.Limits()
	for i, limit := range [3]float64{limits.Threshold, limits.MinJaccard, limits.MaxFuzzyHamming} {
		colour := [3]string{"#14599c", "#b8640a", "#2b7a3d"}[i]
		fmt.Fprintf(&svg, `<g stroke="%s" fill="none"><polyline points="%s" stroke-width="2"/><path d="M50 %.1fH500" stroke-dasharray="4"/></g>`+"\n", colour, points[i], y(limit))
		fmt.Fprintf(&svg, `<text x="508" y="%.0f" fill="%s">%s, limit %.2f</text>`+"\n", y(last[i])+4, colour, [3]string{"similarity", "jaccard", "fuzzy_hamming"}[i], limit)
	}
	check(os.WriteFile(path, []byte(svg.String()+"</svg>\n"), 0o600))
	fmt.Println("  wrote", path)
}
