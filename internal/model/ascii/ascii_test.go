package ascii

import (
	"strings"
	"testing"
)

// Each byte is tried in each place, between neighbours of each sort.
func TestAllWaysAgreeWithOneByteAtATime(t *testing.T) {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	for _, neighbour := range []byte{0, ' ', 'Z', '9', 0x7f, 0xff} {
		for c := range 256 {
			for place := range Window {
				window := [Window]byte([]byte(strings.Repeat(string([]byte{neighbour}), Window)))
				window[place] = byte(c)
				var alphanumeric, foreign uint64
				lower, prefix := window, Window
				for i, b := range window {
					if strings.IndexByte(alphabet, b) >= 0 {
						alphanumeric |= 1 << i
					}
					if b >= 0x80 {
						foreign |= 1 << i
						prefix = min(prefix, i)
					}
					if 'A' <= b && b <= 'Z' {
						lower[i] += 'a' - 'A'
					}
				}
				for name, classify := range map[string]func(*[Window]byte) (uint64, uint64){"Classify": Classify, "portably": classifyPortably} {
					if a, f := classify(&window); a != alphanumeric || f != foreign {
						t.Fatalf("%s(%q) = %x, %x; want %x, %x", name, window, a, f, alphanumeric, foreign)
					}
				}
				const size = Window - 3 // so that some bytes are left over
				if got := AppendLower(nil, string(window[:size])); string(got) != string(lower[:size]) {
					t.Fatalf("AppendLower(%q) = %q", window[:size], got)
				}
				if got := Prefix(string(window[:size])); got != min(prefix, size) {
					t.Fatalf("Prefix(%q) = %d", window[:size], got)
				}
			}
		}
	}
}
