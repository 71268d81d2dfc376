package lsh

import "math/bits"

// marks has a bit set for the end of each key that one band of a file holds. Most keys that are sought
// are not there, and a clear bit says so without a read.
type marks []byte

// marksSize returns the bytes for a number of keys: at least four bits for each, up to 2 MiB.
func marksSize(keys int) int {
	const bitsPerKey, fewestBits, mostBits = 4, 8, 1 << 24
	wanted := min(max(keys*bitsPerKey, fewestBits), mostBits)
	return 1 << bits.Len(uint(wanted-1)) / 8
}

// place relies on the size being a power of two.
func (m marks) place(key uint32) (index int, bit byte) {
	return int(key/8) & (len(m) - 1), 1 << (key % 8)
}

func (m marks) add(key uint32) {
	index, bit := m.place(key)
	m[index] |= bit
}

func (m marks) mayHave(key uint32) bool {
	index, bit := m.place(key)
	return m[index]&bit != 0
}
