package verdict

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/testkit"
)

// Pairs are made with random edits, some with a notice that is one page's template and the other's text.
func TestOutlinesRuleOutMostFailuresAndNothingElse(t *testing.T) {
	c, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(4, 4))
	pool := strings.Fields(strings.Join(testkit.Prose("outlines", 5000), " "))
	some := func(most int) []string {
		return slices.Clone(pool[random.IntN(len(pool)-most):][:1+random.IntN(most)])
	}
	var passed, secondTries, failed, ruledOut int
	for range 4000 {
		words := some(150)
		a := document.Plain(strings.Join(words, " "))
		for range random.IntN(5) {
			at := random.IntN(len(words))
			words = slices.Replace(words, at, min(at+random.IntN(12), len(words)), some(12)...)
		}
		b := document.Plain(strings.Join(words, " "))
		if random.IntN(4) == 0 {
			notice := strings.Join(some(80), " ")
			a.Blocks = append(a.Blocks, document.Block{Text: notice, Main: true, Template: true})
			b.Blocks = append(b.Blocks, document.Block{Text: notice, Main: true})
		}
		x, y := c.Profile("", a), c.Profile("", b)
		e, isOut := c.Compare(x, y), c.RulesOut(x.Outline(), y.Outline())
		switch {
		case isOut && (e.Duplicate || e.LookAlike):
			t.Fatalf("a pair with the verdict %+v was ruled out:\n%s\n%s", e.Verdict, a.Text(), b.Text())
		case isOut:
			ruledOut++
		case len(e.LeftOut) > 0:
			secondTries++
		case e.Duplicate || e.LookAlike:
			passed++
		default:
			failed++
		}
	}
	if passed < 500 || secondTries < 50 || ruledOut < 3*failed {
		t.Errorf("%d pairs passed, %d at the second try; of the others %d were ruled out and %d were not", passed, secondTries, ruledOut, failed)
	}
}
