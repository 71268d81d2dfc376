//go:build !unix

package fetch

import "math"

// fileLimit returns how many files the process may have open. Only Unix sets a low limit.
func fileLimit() int64 { return math.MaxInt32 }
