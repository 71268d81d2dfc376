package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is how far the heap grows between collections.
const headroom = 96 << 20

// tuneGC gives the collector a fixed headroom. By default it is as large as the live heap, which is
// too little at the start of a crawl, where parsing makes much garbage, and too much at a million
// pages, where the heap is mostly the LSH index and costs nothing to scan.
func tuneGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	const smallestHeap = 8 << 20 // the runtime never aims below 4 MiB times the percentage
	debug.SetGCPercent(max(10, int(100*headroom/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new([64]byte), func(struct{}) { tuneGC() }, struct{}{}) // runs after the next collection
}
