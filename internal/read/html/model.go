package html

import (
	_ "embed"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/thresh/thresh/internal/read/html/boost"
)

// Model scores blocks in two passes. The first sees each block's features. The second also sees what
// the first made of the blocks around it, and stops as soon as the score is sure.
type Model struct {
	First  [20]boost.Tree
	Second [120]boost.Tree
}

// Sure is the score, for or against, from which a block needs no second pass.
const Sure = 3 * boost.One

// The weights are written by bench/train. They are learned from the development split of WCXB
// (Murrough-Foley/web-content-extraction-benchmark, CC BY 4.0) and from manuals that Debian packages.
//
//go:embed model.bin
var weights []byte

var trained = sync.OnceValue(func() *Model {
	m := new(Model)
	if _, err := binary.Decode(weights, binary.LittleEndian, m); err != nil {
		panic("model.bin does not fit the model: " + err.Error())
	}
	return m
})

// FirstPass returns the scores of the first pass, and completes the rows for the second.
func (m *Model) FirstPass(l *Layout, rows []boost.Row) []boost.Score {
	scores := make([]boost.Score, len(rows))
	for i := range rows {
		scores[i] = boost.Sum(m.First[:], &rows[i])
	}
	l.describeOpinions(rows, scores)
	return scores
}

// IsUnsure reports whether a block with this first score needs the second pass.
func IsUnsure(score boost.Score) bool { return -Sure < score && score < Sure }

func (m *Model) score(l *Layout) []boost.Score {
	rows := l.Describe()
	scores := m.FirstPass(l, rows)
	for i := range rows {
		for trees := range slices.Chunk(m.Second[:], len(m.First)) {
			if !IsUnsure(scores[i]) {
				break
			}
			scores[i] += boost.Sum(trees, &rows[i])
		}
	}
	return scores
}
