package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// frugal is set by a command whose garbage is cheap to collect.
var frugal atomic.Bool

// headroom returns how far the heap may grow between collections.
func headroom(live int) int {
	most := 96 << 20
	if frugal.Load() {
		most = 32 << 20
	}
	return max(min(most, 144<<20-live/2), 20<<20, live/20)
}

// tuneGC gives the collector its headroom. By default that is as large as the live heap, which is
// too little at the start of a crawl, where parsing makes much garbage, and too much at a million
// pages, where the heap is mostly the LSH index and costs nothing to scan.
func tuneGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	const smallestHeap = 8 << 20 // the runtime never aims below 4 MiB times the percentage
	size := max(int(live[0].Value.Uint64()), smallestHeap)
	debug.SetGCPercent(headroom(size) / (size / 100))
	runtime.AddCleanup(new([64]byte), func(struct{}) { tuneGC() }, struct{}{}) // runs after the next collection
}
