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
	Second [160]boost.Tree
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

// describeOpinions adds to the rows how much of the text around each block the first pass liked.
func (l *Layout) describeOpinions(rows []boost.Row, scores []boost.Score) {
	const paths = 509 // A prime, so that every bit of a path counts.
	var likedOnPath, sizeOnPath [paths]int32
	liked := make([]int32, len(rows)+1) // bytes, before each block
	for i := range rows {
		s := &l.spans[i]
		size := int32(scores[i].Chance() * float32(s.size))
		liked[i+1] = liked[i] + size
		likedOnPath[l.path(i)%paths] += size
		sizeOnPath[l.path(i)%paths] += int32(s.size)
	}
	all := liked[len(rows)]
	opinion := func(from, to int) uint8 {
		from = max(from, 0)
		to = min(to, len(rows))
		return share(liked[to]-liked[from], l.before[to].size-l.before[from].size)
	}
	section := box{}
	for i := range rows {
		if i == section.to {
			section = box{from: i, to: l.sectionEnd(i)}
		}
		if !IsUnsure(scores[i]) {
			continue
		}
		groups := l.groups(i)
		group := &l.boxes[groups[0]]
		wider := &l.boxes[groups[1]]
		widest := &l.boxes[groups[2]]
		path := l.path(i) % paths
		*(*[boost.Width - opinionAt]uint8)(rows[i][opinionAt:]) = [...]uint8{
			uint8(100 * scores[i].Chance()), opinion(i-1, i), opinion(i+1, i+2), opinion(i-6, i), opinion(i+1, i+7),
			opinion(section.from, section.to), opinion(group.from, group.to), opinion(wider.from, wider.to), opinion(widest.from, widest.to),
			share(liked[group.to]-liked[group.from], all), share(liked[wider.to]-liked[wider.from], all),
			share(likedOnPath[path], sizeOnPath[path]), share(likedOnPath[path], all),
			share(liked[i], all), scale(all),
		}
	}
}
