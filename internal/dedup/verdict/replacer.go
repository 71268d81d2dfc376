package verdict

import "strings"

// replacer is a [strings.Replacer] that first looks whether there may be anything to replace. That takes
// a tenth of the time, and copies nothing.
type replacer struct {
	all    *strings.Replacer
	starts [256][256 / 8]uint8 // has a bit for the first two bytes of each old string
}

func newReplacer(oldNew ...string) *replacer {
	r := &replacer{all: strings.NewReplacer(oldNew...)}
	for i := 0; i < len(oldNew); i += 2 {
		for second := range 256 {
			if old := oldNew[i]; len(old) == 1 || int(old[1]) == second {
				r.starts[old[0]][second/8] |= 1 << (second % 8)
			}
		}
	}
	return r
}

func (r *replacer) Replace(text string) string {
	var next byte
	for at := len(text) - 1; at >= 0; at-- {
		if r.starts[text[at]][next/8]&(1<<(next%8)) != 0 {
			return r.all.Replace(text)
		}
		next = text[at]
	}
	return text
}
