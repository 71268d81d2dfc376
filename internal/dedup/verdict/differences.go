package verdict

import "github.com/thresh/thresh/internal/model/reason"

// difference is one place where two pages differ.
type difference struct {
	kind   kind
	weight int    // against chance; a changed word has none
	a, b   string // quoted
}

// A text that was edited all over has some changes that only look as if they mattered. So once there
// are more than a few ordinary ones, changed words count no more, and each further one explains away a third
// of a fact. The weights were chosen on the labelled sets of docs/duplicates.md.
const (
	fewEdits = 2

	weightOfChance = 2
	weightOfFact   = 6
	decisive       = 1 << 24
)

var reasons = map[kind]reason.Reason{
	doubtful:    reason.OtherWord,
	otherWord:   reason.OtherWord,
	ownSentence: reason.OwnSentence,
	ownContent:  reason.OwnContent,
	swapped:     reason.Swapped,
	otherValue:  reason.OtherValue,
	otherName:   reason.OtherNames,
}

// decide returns why the differences make a pair look-alikes, or "" if chance explains them.
func decide(differences []difference) reason.Reason {
	var gravest difference
	edits, facts := 0, 0
	for _, d := range differences {
		if d.kind == ordinary || d.kind == doubtful {
			edits++
		}
		facts += d.weight
		if d.kind > gravest.kind {
			gravest = d
		}
	}
	if gravest.kind <= ordinary || facts < weightOfChance*(edits-fewEdits) {
		return ""
	}
	return reasons[gravest.kind].With(gravest.a, gravest.b)
}

// differences gives each place where the main texts differ its kind. Edits that only a word or two
// keep apart are one place.
func (p *pair) differences(edits []edit) (found []difference) {
	p.swaps = map[[2]string]int{}
	for _, e := range edits {
		p.swaps[e.swap()]++
	}
	delete(p.swaps, [2]string{})
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && edits[n].a.from-edits[n-1].a.to < phrase {
			n++
		}
		found = append(found, p.differenceAt(edits[:n]))
		edits = edits[n:]
	}
	return found
}

// ownRun is how many words each side must have in one place for a sentence of its own.
const ownRun = 5

func (p *pair) differenceAt(edits []edit) difference {
	var d difference
	var at edit
	var wordsA, wordsB int
	for _, e := range edits {
		if k := p.kindOf(e); k > d.kind {
			d.kind, at = k, e
		}
		e = p.inBody(e)
		wordsA, wordsB = wordsA+e.a.words(), wordsB+e.b.words()
	}
	sentences := min(wordsA, wordsB) / ownRun
	if sentences > 0 && d.kind < ownSentence {
		last := edits[len(edits)-1]
		d.kind, at = ownSentence, edits[0]
		at.a.to, at.b.to = last.a.to, last.b.to
	}
	if d.kind > otherWord {
		d.weight = weightOfFact * max(sentences, 1)
	}
	if d.kind > ordinary {
		d.a, d.b = at.a.inContext(), at.b.inContext()
	}
	return d
}
