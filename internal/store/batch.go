package store

import "time"

// A batch is written when it has this many outcomes or bytes, or is this old.
const (
	BatchCount = 500
	BatchBytes = 8 << 20
	BatchAge   = 100 * time.Millisecond
)
