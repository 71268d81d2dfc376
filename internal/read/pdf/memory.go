package pdf

import "github.com/tetratelabs/wazero/experimental"

// smallMemory is what most PDFs stay within.
const smallMemory = 64 << 20

// memory backs one instance. wazero's own grows in small steps, and the copies that it leaves
// behind take twice the limit. This one moves only a few times, and the system gives it no page
// before that is written to.
type memory struct {
	bytes []byte
	limit uint64
}

func newMemory(_, limit uint64) experimental.LinearMemory { return &memory{limit: limit} }

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		room := size + size/2
		if size > smallMemory {
			room = m.limit
		}
		m.bytes = append(make([]byte, 0, room), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

// Free leaves the bytes to the collector, since a killed instance may still be running on them.
func (m *memory) Free() {}
