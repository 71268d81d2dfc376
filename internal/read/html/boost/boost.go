// Package boost scores rows of small features with gradient-boosted decision trees (Friedman,
// "Greedy function approximation", 2001), and grows such trees.
//
// Every tree is complete and of one depth, and its nodes are laid out as a heap: the children of
// node i are 2i and 2i+1. A row therefore reaches its leaf without a branch that the processor could
// mispredict. Scores are integers, so they are the same on every machine.
package boost

// Width is the most features that a row can have.
const Width = 128

// Row holds the features of one example.
type Row [Width]uint8

// Score is the logarithm of the odds that an example is positive, in units of 1/[One].
type Score int32

// One is the score of odds of e to 1.
const One = 1024

const (
	depth  = 6
	leaves = 1 << depth
)

// Split sends a row to the right if its feature is above the limit.
type Split struct{ Feature, Limit uint8 }

// Tree is one decision tree. It has a fixed size, so encoding/binary can store it.
type Tree struct {
	Splits [leaves]Split // The root is at 1.
	Leaves [leaves]int16
}

// child returns the node to which a row goes from this one. The remainders change nothing, and
// spare the checks of bounds.
func (t *Tree) child(node uint, row *Row) uint {
	split := &t.Splits[node%leaves]
	isAbove := (uint32(split.Limit) - uint32(row[split.Feature%Width])) >> 31
	return 2*node + uint(isAbove)
}

func (t *Tree) score(row *Row) Score {
	node := uint(1)
	for range depth {
		node = t.child(node, row)
	}
	return Score(t.Leaves[node%leaves])
}

// Sum returns the score that the trees give a row.
func Sum(trees []Tree, row *Row) Score {
	var sum Score
	// Each step waits for the one before it, so four trees walked side by side take little longer than one.
	for ; len(trees) >= 4; trees = trees[4:] {
		t := (*[4]Tree)(trees)
		var a, b, c, d uint = 1, 1, 1, 1
		for range depth {
			a = t[0].child(a, row)
			b = t[1].child(b, row)
			c = t[2].child(c, row)
			d = t[3].child(d, row)
		}
		sum += Score(t[0].Leaves[a%leaves]) + Score(t[1].Leaves[b%leaves])
		sum += Score(t[2].Leaves[c%leaves]) + Score(t[3].Leaves[d%leaves])
	}
	for i := range trees {
		sum += trees[i].score(row)
	}
	return sum
}

// Chance returns roughly the probability that a score stands for: a straight line from 0 at -3 to
// 1 at 3.
func (s Score) Chance() float32 {
	const sure = 3 * One
	return float32(min(max(s, -sure), sure)+sure) / (2 * sure)
}
