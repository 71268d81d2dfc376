// Train learns the model that chooses a page's main text. Run it from the repository's root:
//
//	go run ./bench/train [-folds N] WCXB.jsonl PACKAGES
//
// docs/text.md says how to get the data. The same data gives the same weights.
package main

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/crc32"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/thresh/thresh/internal/read/html"
)

var (
	folds  = flag.Int("folds", 0, "cross-validate by site in this many folds, and write no weights")
	output = flag.String("output", "internal/read/html/model.bin", "where the weights go")
)

func main() {
	flag.Parse()
	if flag.NArg() != 2 || *folds == 1 || *folds < 0 {
		log.Fatal("usage: train [-folds N] [-output FILE] WCXB.jsonl PACKAGES, where N is at least 2")
	}
	if err := train(flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func train(wcxb, packages string) error {
	pages, err := readWCXB(wcxb)
	if err != nil {
		return err
	}
	var aside []*page
	for _, m := range manuals {
		read, err := m.read(packages)
		if err != nil {
			return err
		}
		if m.keptAside {
			aside = append(aside, read...)
		} else {
			pages = append(pages, read...)
		}
	}
	if err := addVariants(pages); err != nil {
		return err
	}
	if *folds > 0 {
		crossValidate(pages)
		return nil
	}
	model := learn(pages)
	fmt.Println("Manuals that were kept aside:")
	results := report{}
	results.measure(model, aside)
	results.print()
	weights, err := binary.Append(nil, binary.LittleEndian, model)
	if err != nil {
		return err
	}
	return os.WriteFile(*output, weights, 0o644)
}

// split returns the pages of the sites in one fold, and the others.
func split(pages []*page, fold int) (in, others []*page) {
	for _, p := range pages {
		if crc32.ChecksumIEEE([]byte(p.site))%uint32(*folds) == uint32(fold) {
			in = append(in, p)
		} else {
			others = append(others, p)
		}
	}
	return in, others
}

func crossValidate(pages []*page) {
	results := report{}
	for fold := range *folds {
		unseen, others := split(pages, fold)
		results.measure(learn(others), unseen)
	}
	results.print()
}

// result sums the measures of some pages.
type result struct {
	pages, cut            int // A page is cut when it loses over a tenth of its words.
	precision, recall, f1 float64
}

// report has a result for each kind of page.
type report map[string]result

func (r report) measure(model *html.Model, pages []*page) {
	for _, p := range pages {
		p.layout.MarkMain(model)
		precision, recall := overlap(words(p.layout.Document().Text()), p.gold)
		r.add(p.kind, precision, recall)
		if isManual := p.kind == p.site; !isManual {
			r.add("WCXB", precision, recall)
		}
	}
}

func (r report) add(kind string, precision, recall float64) {
	sum := r[kind]
	sum.pages++
	sum.precision += precision
	sum.recall += recall
	if recall > 0 {
		sum.f1 += 2 * precision * recall / (precision + recall)
	}
	if recall < 0.9 {
		sum.cut++
	}
	r[kind] = sum
}

func (r report) print() {
	fmt.Printf("%-26s %5s %6s %9s %6s %4s\n", "", "pages", "F1", "precision", "recall", "cut")
	for _, kind := range slices.Sorted(maps.Keys(r)) {
		sum := r[kind]
		n := float64(sum.pages)
		fmt.Printf("%-26s %5d %6.4f %9.3f %6.3f %4d\n", kind, sum.pages, sum.f1/n, sum.precision/n, sum.recall/n, sum.cut)
	}
}
