package products

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
)

// mixedOffers returns offers that are hard enough to match for settings and thresholds to matter.
func mixedOffers(products, bootstraps int) Experiment {
	random := rand.New(rand.NewPCG(7, 7))
	oneOf := func(words ...string) string { return words[random.IntN(len(words))] }
	e := Experiment{Bootstraps: bootstraps}
	for product := range products {
		brand, size, rate := oneOf("Acme", "Corvid", "Elm"), oneOf("32", "40", "55"), oneOf("60Hz", "120Hz")
		for _, shop := range random.Perm(4)[:1+random.IntN(3)] {
			code := oneOf(fmt.Sprint("QX", 100+product), fmt.Sprint("QX-", 100+product, "B"), "")
			attributes := map[string]string{oneOf("Screen Size", "Screen Size Class", "Size"): size + oneOf(`"`, " in"), oneOf("Refresh Rate", "Refresh Rate:"): rate}
			if random.IntN(12) == 0 { // So rare that a sample may lack a brand.
				attributes["Brand"] = brand
			}
			title := fmt.Sprint(brand, " ", size, oneOf(`" `, "in "), oneOf("LED TV ", "Smart Television ", "HDTV "), rate, " ", code)
			e.Offers = append(e.Offers, Offer{Shop: fmt.Sprint(shop), Title: title, Attributes: attributes})
			e.Gold = append(e.Gold, fmt.Sprint(product))
		}
	}
	return e
}

func TestMeasures(t *testing.T) {
	result := Result{Clusters: []int{0, 0, 0, 3}, Candidates: []Pair{{0, 1}, {1, 2}, {0, 2}}}
	e := Experiment{Offers: make([]Offer, 4), Gold: []string{"x", "x", "y", "y"}}
	got, err := e.Evaluate(t.Context(), func([]Offer) Result { return result })
	if want := (Evaluation{Measures: Measures{1. / 3, 0.5, 0.4, 0.5, 1. / 3, 0.5, 0.4}}); err != nil || fmt.Sprintf("%.6v", got) != fmt.Sprintf("%.6v", want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBootstrapsDrawWholeProducts(t *testing.T) {
	e := mixedOffers(1000, 3)
	samples := e.samples()
	for b := range e.Bootstraps {
		drawn, leftOut := pick(e.Gold, samples[b]), pick(e.Gold, samples[e.Bootstraps+b])
		if len(drawn)+len(leftOut) != len(e.Offers) {
			t.Errorf("%d offers are drawn and %d left out, of %d", len(drawn), len(leftOut), len(e.Offers))
		}
		drawn = set(drawn)
		if product, isSplit := shared(leftOut, drawn); isSplit {
			t.Errorf("product %s is on both sides", product)
		}
		if len(drawn) < 590 || len(drawn) > 670 {
			t.Errorf("%d of 1000 products are drawn", len(drawn))
		}
	}
}

func mustSweep(t *testing.T, e Experiment, tune bool, thresholds ...float64) []Point {
	t.Helper()
	points, err := e.Sweep(t.Context(), DefaultMSMP(), thresholds, tune)
	if err != nil {
		t.Fatal(err)
	}
	return points
}

func TestASweepEqualsSingleMatches(t *testing.T) {
	for _, bootstraps := range []int{0, 3} {
		e := mixedOffers(40, bootstraps)
		for _, point := range mustSweep(t, e, false, 0, 0.2, 0.5, 1) {
			if want, _ := e.Evaluate(t.Context(), point.Setting.Match); !reflect.DeepEqual(point.Evaluation, want) {
				t.Errorf("%d bootstraps at %v: got %+v, want %+v", bootstraps, point.Setting.Threshold, point.Evaluation, want)
			}
		}
	}
}

// The slow way: each setting of a small grid is matched on each drawn sample.
func TestTuningSeesOnlyItsOwnDrawnProducts(t *testing.T) {
	defer func(alpha, beta, mu []float64) { gridAlpha, gridBeta, gridMu = alpha, beta, mu }(gridAlpha, gridBeta, gridMu)
	gridAlpha, gridBeta, gridMu = []float64{0.6, 0.9}, []float64{0}, []float64{0.3, 0.8}
	e := mixedOffers(25, 3)
	base, samples := DefaultMSMP(), e.samples()
	f1 := func(p MSMP, sample []int) float64 {
		return Measures{}.withGroups(p.Match(pick(e.Offers, sample)).Clusters, pick(e.Gold, sample)).F1
	}
	grid := gridOf(base)
	means, leftOut := make([]float64, len(grid)), 0.0
	for b := range e.Bootstraps {
		best, bestF1 := base, -1.0
		for i, p := range grid {
			score := f1(p, samples[b])
			means[i] += score / float64(e.Bootstraps)
			if score > bestF1+1e-9 {
				best, bestF1 = p, score
			}
		}
		leftOut += f1(best, samples[e.Bootstraps+b]) / float64(e.Bootstraps)
	}
	got := mustSweep(t, e, true, 0.8, base.Threshold)[1]
	near6(t, "drawn", got.F1, slices.Max(means))
	near6(t, "left out", got.LeftOut.F1, leftOut)
	again, _ := e.Evaluate(t.Context(), got.Setting.Match)
	near6(t, "the setting that is given", again.F1, got.F1)
	if again.LeftOut.F1 == got.LeftOut.F1 {
		t.Error("the bootstraps' own settings did no other than their common one")
	}
}

func TestCoresDoNotChangeASweep(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	e := mixedOffers(30, 2)
	one := mustSweep(t, e, true, 0, 0.4)
	runtime.GOMAXPROCS(5)
	if five := mustSweep(t, e, true, 0, 0.4); !reflect.DeepEqual(one, five) {
		t.Errorf("one core gave %+v, five %+v", one, five)
	}
}

func TestASweepStopsInEachStage(t *testing.T) {
	for _, stage := range []string{"hashing", "scoring", "tuning", "grouping"} {
		ctx, cancel := context.WithCancel(t.Context())
		e, after := mixedOffers(10, 2), 0
		e.Progress = func(p Progress) {
			if p.Stage == stage {
				cancel()
			}
			if ctx.Err() != nil {
				after++
			}
		}
		_, err := e.Sweep(ctx, DefaultMSMP(), []float64{0}, true)
		if !errors.Is(err, context.Canceled) || after > runtime.GOMAXPROCS(0) {
			t.Errorf("%s: %d more steps, and then %v", stage, after, err)
		}
		cancel()
	}
}
