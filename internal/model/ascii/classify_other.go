//go:build !amd64 || purego

package ascii

// Classify returns a bit for each byte that is an ASCII letter or digit, and for each that is not ASCII.
// The first byte has the lowest bit.
func Classify(window *[Window]byte) (alphanumeric, foreign uint64) { return classifyPortably(window) }
