package robots

// trigrams is a Bloom filter of the runs of three bytes in a path. It rules out most patterns at the
// cost of their own length, where a search costs the path's.
type trigrams [1 << 16 / 64]uint64

func trigramAt(s string, i int) (word int, bit uint64) {
	const golden = 2654435761 // Knuth's multiplicative hash
	hash := (uint32(s[i])<<16 | uint32(s[i+1])<<8 | uint32(s[i+2])) * golden >> 16
	return int(hash / 64), 1 << (hash % 64)
}

func trigramsOf(path string) *trigrams {
	var set trigrams
	for i := range len(path) - 2 {
		word, bit := trigramAt(path, i)
		set[word] |= bit
	}
	return &set
}

// mayMatch is false only for a pattern that does not match the path.
func (set *trigrams) mayMatch(pattern string) bool {
	plain := 0 // bytes since the last special one
	for i := range len(pattern) {
		plain++
		if pattern[i] == '*' || pattern[i] == '$' {
			plain = 0
		}
		if plain < 3 {
			continue
		}
		if word, bit := trigramAt(pattern, i-2); set[word]&bit == 0 {
			return false
		}
	}
	return true
}
