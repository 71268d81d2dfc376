package web

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/query"
)

// row is a stretch of two texts side by side, or a count of stretches that are left out.
type row struct {
	Sides  [2][]query.Block
	Equal  int
	CutOff int
}

// markupSize is about what the elements around a run or a block take, in bytes.
const markupSize = 30

func sizeOf(p *query.Pair) (size int) {
	for _, b := range slices.Concat(p.Sides[0].Blocks, p.Sides[1].Blocks) {
		for _, run := range b.Runs {
			size += len(run.Text) + markupSize
		}
	}
	return size
}

// withoutLongAgreement leaves out the middle of each long stretch that both sides have, so that
// the budget goes to their differences.
func withoutLongAgreement(p *query.Pair) *query.Pair {
	const around = 160 // bytes that stay at each end
	shorter := *p
	for i := range shorter.Sides {
		blocks := slices.Clone(p.Sides[i].Blocks)
		for j, b := range blocks {
			blocks[j].Runs = slices.Clone(b.Runs)
			for k, run := range b.Runs {
				if !run.Marked && len(run.Text) > 3*around {
					blocks[j].Runs[k].Text = strings.ToValidUTF8(run.Text[:around]+" […] "+run.Text[len(run.Text)-around:], "")
				}
			}
		}
		shorter.Sides[i].Blocks = blocks
	}
	return &shorter
}

func differs(b query.Block) bool {
	return slices.ContainsFunc(b.Runs, func(r query.Run) bool { return r.Marked })
}

// layout says how much of a pair is shown.
type layout struct {
	budget  int  // in bytes
	isBrief bool // only the paragraphs that differ, without those around them
}

var (
	onScreen = layout{budget: 400_000}
	inFile   = layout{budget: 5_000, isBrief: true}
)

// rows lines a pair up within the budget. Long equal stretches fold away.
func (l layout) rows(p *query.Pair) (rows []row) {
	const shortEnough = 12 // rows, to be shown whole
	budget := l.budget
	if l.isBrief || sizeOf(p) > budget {
		p = withoutLongAgreement(p)
	}
	var all []row
	from := [2]int{}
	for _, to := range append(p.Anchors, [2]int{len(p.Sides[0].Blocks), len(p.Sides[1].Blocks)}) {
		if to != from {
			all = append(all, row{Sides: [2][]query.Block{p.Sides[0].Blocks[from[0]:to[0]], p.Sides[1].Blocks[from[1]:to[1]]}})
		}
		from = to
	}
	changed := func(i int) bool {
		return i < 0 || i >= len(all) || slices.ContainsFunc(all[i].Sides[0], differs) || slices.ContainsFunc(all[i].Sides[1], differs)
	}
	for i, r := range all {
		last := len(rows) - 1
		isContext := len(all) <= shortEnough || i == 1 || changed(i-1) || changed(i+1)
		switch {
		case budget <= 0:
			return append(rows, row{CutOff: len(all) - i})
		case changed(i) || isContext && !l.isBrief:
			half := budget / 2
			for side, blocks := range r.Sides {
				left := half
				r.Sides[side] = shorten(blocks, &left)
				budget -= half - left
			}
			rows = append(rows, r)
		case last >= 0 && rows[last].Equal > 0:
			rows[last].Equal++
		default:
			rows = append(rows, row{Equal: 1})
		}
	}
	return rows
}

// shorten joins neighbouring template blocks into one short one, and cuts the rest to the budget.
func shorten(blocks []query.Block, budget *int) (out []query.Block) {
	const templateSize = 240
	for _, b := range blocks {
		last := len(out) - 1
		if b.Template && last >= 0 && out[last].Template {
			out[last].Runs[0].Text = cut(templateSize, out[last].Runs[0].Text+" · "+cut(templateSize, b.Runs[0].Text))
			continue
		}
		runs := b.Runs
		b.Runs = nil
		for _, run := range runs {
			if *budget <= 0 {
				return append(out, b, query.Block{Template: true, Runs: []query.Run{{Text: "… cut short here"}}})
			}
			run.Text = cut(max(*budget, templateSize), run.Text)
			if b.Template {
				run.Text = cut(templateSize, run.Text)
				*budget -= templateSize
			}
			b.Runs = append(b.Runs, run)
			*budget -= len(run.Text) + markupSize
		}
		out = append(out, b)
	}
	return out
}
