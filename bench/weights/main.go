// Weights fits the weights of the default method of thresh products. Run it from the repository's root:
//
//	go run ./bench/weights [-worth] FOLDER FOLDER…
//
// Each folder holds a labelled set as offers.jsonl and gold.tsv, in the forms that thresh products
// and its --gold read. The same sets give the same weights.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/thresh/thresh/internal/query/products"
)

var worth = flag.Bool("worth", false, "also fit without each weight in turn, to show what it earns on the sets left out")

func main() {
	flag.Parse()
	if flag.NArg() < 2 {
		log.Fatal("usage: weights [-worth] FOLDER FOLDER…, each with offers.jsonl and gold.tsv")
	}
	var sets []*set
	for _, folder := range flag.Args() {
		s, err := read(folder)
		if err != nil {
			log.Fatal(err)
		}
		sets = append(sets, s)
	}
	fmt.Printf("%-20s %-20s %s\n", "precision recall F1", "left out of the fit", "shipped weights")
	leftOut := leaveOneOut(sets, noKind)
	for i, s := range sets {
		fmt.Printf("%-20s %-20s %s\n", s.name, figures(leftOut[i]), figures(s.evaluate(products.Fitted)))
	}
	fmt.Printf("\n%-20s %7s %7s\n", "weight", "fitted", "shipped")
	for kind, weight := range fit(sets, noKind) {
		fmt.Printf("%-20s %7.2f %7.2f", products.Reasons[kind], weight, products.Fitted[kind])
		if *worth && kind >= products.FirstFitted {
			for i, without := range leaveOneOut(sets, kind) {
				fmt.Printf("  %s %+.3f", sets[i].name, leftOut[i].F1-without.F1)
			}
		}
		fmt.Println()
	}
}

func figures(e products.Evaluation) string {
	return fmt.Sprintf("%.3f %.3f %.3f", e.Precision, e.Recall, e.F1)
}

// set is some offers with their true groups.
type set struct {
	name    string
	labels  products.Experiment
	matcher *products.Matcher
	tried   map[products.Weights]products.Evaluation
}

func read(folder string) (*set, error) {
	offers, err := os.Open(filepath.Join(folder, "offers.jsonl"))
	if err != nil {
		return nil, err
	}
	defer offers.Close()
	gold, err := os.Open(filepath.Join(folder, "gold.tsv"))
	if err != nil {
		return nil, err
	}
	defer gold.Close()
	warn := func(err error) { log.Print(err) }
	s := &set{name: filepath.Base(folder), tried: map[products.Weights]products.Evaluation{}}
	if s.labels.Offers, err = products.Read(offers, offers.Name(), warn); err != nil {
		return nil, err
	}
	s.matcher = products.NewMatcher(s.labels.Offers)
	s.labels.Gold, err = products.ReadGold(gold, gold.Name(), s.labels.Offers, warn)
	return s, err
}

func (s *set) evaluate(w products.Weights) products.Evaluation {
	if _, ok := s.tried[w]; !ok {
		s.tried[w], _ = s.labels.Evaluate(context.Background(), func([]products.Offer) products.Result { return s.matcher.Group(w) }) // Only a context can fail it.
	}
	return s.tried[w]
}

// leaveOneOut scores each set with weights that were fitted to the others.
func leaveOneOut(sets []*set, without int) (scores []products.Evaluation) {
	for i, s := range sets {
		scores = append(scores, s.evaluate(fit(slices.Concat(sets[:i], sets[i+1:]), without)))
	}
	return scores
}

const noKind = -1

// fit climbs to the best mean F1, one weight at a time and in ever smaller steps. It starts from
// zero, and takes only their signs from the shipped weights. The kind without stays at zero.
func fit(sets []*set, without int) (w products.Weights) {
	const leastGain = 0.001 // a smaller one is a pair or two, and so chance
	copy(w[:products.FirstFitted], products.Fitted[:])
	best := meanF1(sets, w)
	for _, step := range []float64{0.4, 0.2, 0.1, 0.05} {
		for start := (products.Weights{}); start != w; {
			start = w
			for kind := products.FirstFitted; kind < len(w); kind++ {
				for _, change := range []float64{step, -step} {
					next := w
					next[kind] = math.Round(100*(w[kind]+change)) / 100
					isAllowed := kind != without && next[kind]*products.Fitted[kind] >= 0
					if isAllowed && meanF1(sets, next) > best+leastGain {
						w, best = next, meanF1(sets, next)
					}
				}
			}
		}
	}
	return w
}

func meanF1(sets []*set, w products.Weights) (mean float64) {
	for _, s := range sets {
		mean += s.evaluate(w).F1 / float64(len(sets))
	}
	return mean
}
