//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/thresh/thresh/dupcheck"
)

// curve is one measure, with its mean at each percentage of words replaced.
type curve struct {
	name, colour string
	limit        float64
	means        [mostPercent + 1]float64
}

const mostPercent = 30

// chart draws each measure against the share of words replaced at random in a text of 600.
func chart() {
	const path = "docs/measures.svg"
	check(os.WriteFile(path, []byte(draw(measureCurves())), 0o600))
	fmt.Println("  wrote", path)
}

func measureCurves() []curve {
	const trials = 100
	checker := must(dupcheck.New(dupcheck.Options{}))
	random := rand.New(rand.NewPCG(1, 1))
	limits := checker.Limits()
	similarity := curve{name: "similarity", colour: "#14599c", limit: limits.Threshold}
	jaccard := curve{name: "jaccard", colour: "#b8640a", limit: limits.MinJaccard}
	hamming := curve{name: "fuzzy_hamming", colour: "#2b7a3d", limit: limits.MaxFuzzyHamming}
	for percent := range mostPercent + 1 {
		for trial := range trials {
			text := strings.Fields(strings.Join(words(trial, 600), " "))
			before := checker.Profile(dupcheck.Page{Blocks: []string{strings.Join(text, " ")}})
			for _, at := range random.Perm(len(text))[:len(text)*percent/100] {
				text[at] = vocabulary[random.IntN(len(vocabulary))]
			}
			after := checker.Profile(dupcheck.Page{Blocks: []string{strings.Join(text, " ")}})
			verdict := checker.Compare(before, after)
			similarity.means[percent] += verdict.Similarity / trials
			jaccard.means[percent] += verdict.Jaccard / trials
			hamming.means[percent] += verdict.FuzzyHamming / trials
		}
	}
	return []curve{similarity, jaccard, hamming}
}

func draw(curves []curve) string {
	x := func(percent int) int { return 50 + 15*percent }
	y := func(value float64) float64 { return 270 - 250*value }
	var svg strings.Builder
	svg.WriteString(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 320" font-family="sans-serif" font-size="12">` + "\n")
	svg.WriteString(`<rect width="680" height="320" fill="#fff"/><text x="275" y="310" text-anchor="middle">words replaced</text>` + "\n")
	for step := range 6 {
		value := float64(step) / 5
		fmt.Fprintf(&svg, `<path d="M50 %.0fH500" stroke="#ddd"/><text x="22" y="%.0f">%.1f</text>`+"\n", y(value), y(value)+4, value)
	}
	for percent := 0; percent <= mostPercent; percent += 5 {
		fmt.Fprintf(&svg, `<text x="%d" y="288" text-anchor="middle">%d%%</text>`+"\n", x(percent), percent)
	}
	for _, c := range curves {
		fmt.Fprintf(&svg, `<g stroke="%s" fill="none"><polyline points="`, c.colour)
		for percent, mean := range c.means {
			fmt.Fprintf(&svg, "%d,%.1f ", x(percent), y(mean))
		}
		fmt.Fprintf(&svg, `" stroke-width="2"/><path d="M50 %.1fH500" stroke-dasharray="4"/></g>`+"\n", y(c.limit))
		fmt.Fprintf(&svg, `<text x="508" y="%.0f" fill="%s">%s, limit %.2f</text>`+"\n", y(c.means[mostPercent])+4, c.colour, c.name, c.limit)
	}
	svg.WriteString("</svg>\n")
	return svg.String()
}
