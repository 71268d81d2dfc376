package pdf

import (
	"cmp"
	"math"
)

// box is a rectangle. Unlike in a PDF, y grows downwards.
type box struct{ left, top, right, bottom float64 }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.bottom - b.top }
func (b box) centre() float64 { return (b.left + b.right) / 2 }

func (b box) union(o box) box {
	return box{min(b.left, o.left), min(b.top, o.top), max(b.right, o.right), max(b.bottom, o.bottom)}
}

// gap is the width of the room between two boxes. It is negative where one is above the other.
func (b box) gap(o box) float64 { return max(o.left-b.right, b.left-o.right) }

// turned returns a box as it is seen once text that runs so many quarter turns anticlockwise is upright.
func (b box) turned(quarters int) box {
	for range quarters {
		b = box{-b.bottom, b.left, -b.top, b.right}
	}
	return b
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// sameSize reports whether a reader would take two sizes of type for one.
func sameSize(a, b float64) bool { return near(a, b, 0.06*max(a, b)) }

// tally counts values by weight.
type tally[T cmp.Ordered] map[T]int

// commonest breaks a tie for the least value.
func (t tally[T]) commonest() (best T) {
	most := 0
	for value, n := range t {
		if n > most || n == most && value < best {
			best, most = value, n
		}
	}
	return best
}
