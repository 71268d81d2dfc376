package cli

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// frugal is set by a command whose garbage is cheap to collect.
var frugal atomic.Bool

// headroom returns how far the heap may grow between collections.
func headroom(live int) int {
	most := min(max(128<<20-live, 48<<20), 96<<20) // so a crawl's heap stays near 128 MiB, whatever pages it is reading
	if frugal.Load() {
		most = 40 << 20
	}
	return max(min(most, 144<<20-live/2), 20<<20, live/20)
}

// tuneGC gives the collector its headroom. By default that is as large as the live heap, which is
// too little at the start of a crawl, where parsing makes much garbage, and too much at a million
// pages, where the heap is mostly the LSH index and costs nothing to scan.
//
// It looks by the clock for as long as the process lives. A cleanup would tell of each collection, but on
// busy cores only when the heap has overshot.
func tuneGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestHeap = 8 << 20 // the runtime never aims below 4 MiB times the percentage
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for percent := 0; ; time.Sleep(50 * time.Millisecond) {
		metrics.Read(live)
		size := max(int(live[0].Value.Uint64()), smallestHeap)
		if wanted := headroom(size) / (size / 100); wanted != percent {
			percent = wanted
			debug.SetGCPercent(percent)
		}
	}
}
