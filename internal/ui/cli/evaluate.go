package cli

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/thresh/thresh/internal/query/products"
)

// evaluate prints how well a method finds the products of --gold.
func (a *app) evaluate(ctx context.Context, f *productFlags, offers []products.Offer) error {
	gold, err := readFile(f.gold, func(r io.Reader) ([]string, error) { return products.ReadGold(r, f.gold, offers, a.warn) })
	if err != nil {
		return err
	}
	if f.tune {
		const papersBootstraps = 10
		f.bootstraps = cmp.Or(f.bootstraps, papersBootstraps)
	}
	progress := showProgress(a,
		func(p products.Progress) string { return progressBar(p.Stage, int64(p.Done), int64(p.Total)) },
		func(p products.Progress) []any { return []any{"stage", p.Stage, "done", p.Done, "total", p.Total} })
	points, err := f.run(ctx, products.Experiment{Offers: offers, Gold: gold, Bootstraps: f.bootstraps, Progress: progress})
	a.endProgress()
	if err != nil {
		return err
	}
	var rows []evaluation
	for _, point := range points {
		rows = append(rows, evaluationOf(point, f.tune))
	}
	return list(f.format, slices.Values(rows), f.evaluationColumns()...)
}

func (f *productFlags) run(ctx context.Context, e products.Experiment) ([]products.Point, error) {
	if f.method.value != "msmp" {
		result, err := e.Evaluate(ctx, products.Match)
		return []products.Point{{Evaluation: result}}, err
	}
	thresholds := []float64{f.msmp.Threshold}
	if f.sweep {
		thresholds = nil
		for step := range 21 {
			thresholds = append(thresholds, float64(step)/20)
		}
	}
	return e.Sweep(ctx, f.msmp, thresholds, f.tune)
}

// evaluationColumns are those of the table.
func (f *productFlags) evaluationColumns() []string {
	columns := []string{"lsh_threshold", "fraction_of_comparisons", "pair_quality", "pair_completeness", "f1_star", "precision", "recall", "f1"}
	if f.method.value != "msmp" {
		columns = columns[1:]
	}
	if f.tune {
		columns = []string{"lsh_threshold", "fraction_of_comparisons", "pair_completeness", "alpha", "beta", "gamma", "mu", "epsilon", "f1"}
	}
	if f.bootstraps > 0 {
		columns = append(columns, "f1_left_out")
	}
	return columns
}

type evaluation struct {
	Threshold float64 `json:"lsh_threshold"`
	products.Measures
	LeftOutF1 *float64 `json:"f1_left_out"`
	*Tuned
	*LeftOut
}

// Tuned holds the parameters that --tune has picked.
type Tuned struct {
	Alpha   float64 `json:"alpha"`
	Beta    float64 `json:"beta"`
	Gamma   float64 `json:"gamma"`
	Mu      float64 `json:"mu"`
	Epsilon float64 `json:"epsilon"`
}

// LeftOut holds further measures on the products that the bootstraps leave out.
type LeftOut struct {
	LeftOutComparisons  float64 `json:"fraction_of_comparisons_left_out"`
	LeftOutCompleteness float64 `json:"pair_completeness_left_out"`
	LeftOutPrecision    float64 `json:"precision_left_out"`
	LeftOutRecall       float64 `json:"recall_left_out"`
}

func evaluationOf(point products.Point, isTuned bool) evaluation {
	p := point.Setting
	row := evaluation{Threshold: p.Threshold, Measures: point.Measures}
	if isTuned {
		row.Tuned = &Tuned{Alpha: p.Alpha, Beta: p.Beta, Gamma: p.Gamma, Mu: p.Mu, Epsilon: p.Epsilon}
	}
	if m := point.LeftOut; m != nil {
		row.LeftOutF1 = &m.F1
		row.LeftOut = &LeftOut{LeftOutComparisons: m.Comparisons, LeftOutCompleteness: m.PairCompleteness, LeftOutPrecision: m.Precision, LeftOutRecall: m.Recall}
	}
	return row
}
