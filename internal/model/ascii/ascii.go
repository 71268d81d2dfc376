// Package ascii looks at many bytes of a text at once. Most text is ASCII, which needs no Unicode table.
package ascii

import (
	"encoding/binary"
	"unicode/utf8"
)

// Each of these has one value in all eight bytes.
const (
	ones    = 0x0101010101010101
	topBits = 0x80 * ones
)

// Eight returns the first eight bytes of a text, with the first at the low end. It compiles to one load.
func Eight(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// Prefix returns how many bytes at the start of a text are ASCII.
func Prefix(text string) int {
	rest := text
	for len(rest) >= 8 && Eight(rest)&topBits == 0 {
		rest = rest[8:]
	}
	for rest != "" && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(text) - len(rest)
}

// Is reports whether a text is all ASCII.
func Is(text string) bool { return Prefix(text) == len(text) }

// between returns the top bit of each byte that lies between two ASCII characters.
func between(bytes uint64, first, last uint64) uint64 {
	low := bytes &^ topBits
	return (low + (0x80-first)*ones) &^ (low + (0x7f-last)*ones) &^ bytes & topBits
}

// AppendLower appends a text, with the letters A to Z in lower case.
func AppendLower(to []byte, text string) []byte {
	lower := func(bytes uint64) uint64 { return bytes | between(bytes, 'A', 'Z')>>2 }
	for ; len(text) >= 8; text = text[8:] {
		to = binary.LittleEndian.AppendUint64(to, lower(Eight(text)))
	}
	for i := range len(text) {
		to = append(to, byte(lower(uint64(text[i]))))
	}
	return to
}

// classifyPortably is [Classify] without vector instructions.
func classifyPortably(window *[Window]byte) (alphanumeric, foreign uint64) {
	gather := func(tops uint64) uint64 { return tops >> 7 * 0x0102040810204080 >> 56 } // into one byte
	for at := 0; at < Window; at += 8 {
		bytes := binary.LittleEndian.Uint64(window[at:])
		alphanumeric |= gather(between(bytes|0x20*ones, 'a', 'z')|between(bytes, '0', '9')) << at
		foreign |= gather(bytes&topBits) << at
	}
	return alphanumeric, foreign
}

// Window is how many bytes [Classify] takes.
const Window = 64
