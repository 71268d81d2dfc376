package model

import (
	"encoding/binary"
	"math/bits"
)

// SketchSize is the length of a sketch.
const SketchSize = 72

// Sketch stands for a set of shingles.
type Sketch [SketchSize]byte

// Agreement estimates the Jaccard similarity of two sets.
func (s *Sketch) Agreement(t *Sketch) float64 { return float64(s.SameRows(t)) / SketchSize }

// SameRows counts the rows in which two sketches agree. It compares eight rows at a time.
func (s *Sketch) SameRows(t *Sketch) (same int) {
	const low7 = 0x7f7f7f7f7f7f7f7f
	for i := 0; i < SketchSize; i += 8 {
		diff := binary.LittleEndian.Uint64(s[i:]) ^ binary.LittleEndian.Uint64(t[i:])
		zeroBytes := ^((diff&low7 + low7) | diff | low7) // the top bit of each byte that is 0
		same += bits.OnesCount64(zeroBytes)
	}
	return same
}
