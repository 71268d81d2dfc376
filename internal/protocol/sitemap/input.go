package sitemap

import (
	"bufio"
	"encoding/xml"
	"errors"
)

const (
	// maxTag bounds the bytes of one tag. The decoder takes 48 bytes for each attribute, however short.
	maxTag = 256 << 10

	// Each relative URL repeats its base. The bases may add up to baseAllowance, and baseFactor times
	// the file's size so far. The shortest entry has 23 bytes, so a base of 368 bytes always fits.
	baseAllowance = 1 << 20
	baseFactor    = 16
)

var errLongBases = errors.New("too large: its relative URLs repeat a very long base")

// input gives the XML decoder its bytes, counts them, and ends a tag that is too long.
type input struct {
	*bufio.Reader
	total    int
	previous byte
	inToken  int // bytes since startToken
	isTag    bool
}

func (in *input) startToken() {
	in.inToken = 0
	in.isTag = false
}

func (in *input) ReadByte() (byte, error) {
	if in.isTag && in.inToken > maxTag {
		return 0, &xml.SyntaxError{Msg: "a tag is over 256 KiB"}
	}
	b, err := in.Reader.ReadByte()
	if err != nil {
		return 0, err
	}
	// A token's "<" is its first byte, or was read as the end of the text before it.
	if in.inToken <= 1 && in.previous == '<' && b != '!' && b != '?' {
		in.isTag = true
	}
	in.previous = b
	in.inToken++
	in.total++
	return b, nil
}
