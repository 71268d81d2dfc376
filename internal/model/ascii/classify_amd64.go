//go:build !purego

package ascii

// Classify returns a bit for each byte that is an ASCII letter or digit, and for each that is not ASCII.
// The first byte has the lowest bit.
//
//go:noescape
func Classify(window *[Window]byte) (alphanumeric, foreign uint64)
