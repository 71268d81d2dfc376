package document

import (
	"fmt"
	"time"
)

// MaxText is the most bytes of text that are taken from a packed file, such as a PDF.
const MaxText = 64 << 20

// What a packed file may grow to. Deflate can pack a thousandfold, which only a bomb needs.
const (
	baseAllowance = 16 << 20
	maxGrowth     = 100
)

// Allowance returns how many bytes a packed file of this size may give, so that a small file
// cannot cost much. It is never above ceiling.
func Allowance(size, ceiling int) int {
	return baseAllowance + maxGrowth*min(size, (ceiling-baseAllowance)/maxGrowth)
}

// TimeAllowance returns how long a packed file of this size may take to read.
func TimeAllowance(size int) time.Duration {
	const step, perStep = 256 << 10, 15 * time.Second // A manual of 800 KB takes 8 s on an idle machine.
	return min(perStep*time.Duration(1+size/step), 3*time.Minute)
}

// TooLargeError says that a file gives more than its [Allowance].
type TooLargeError struct {
	Limit int // in bytes
	What  string
}

func (e TooLargeError) Error() string {
	const mebibyte = 1 << 20
	return fmt.Sprintf("too large: over %.0f MiB %s", float64(e.Limit)/mebibyte, e.What)
}

// TooMuchText returns the error for a file with more than limit bytes of text.
func TooMuchText(limit int) error { return TooLargeError{Limit: limit, What: "of text"} }
