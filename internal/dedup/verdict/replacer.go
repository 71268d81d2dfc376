package verdict

import "strings"

// replacer is a [strings.Replacer] that first looks whether there is anything to replace, which is
// far quicker and copies nothing.
type replacer struct {
	all     *strings.Replacer
	olds    [256][]string // by their first byte
	isFirst [256]bool
}

func newReplacer(oldNew ...string) *replacer {
	r := &replacer{all: strings.NewReplacer(oldNew...)}
	for i := 0; i < len(oldNew); i += 2 {
		first := oldNew[i][0]
		r.olds[first], r.isFirst[first] = append(r.olds[first], oldNew[i]), true
	}
	return r
}

func (r *replacer) Replace(text string) string {
	for at := range len(text) {
		if !r.isFirst[text[at]] {
			continue
		}
		for _, old := range r.olds[text[at]] {
			if strings.HasPrefix(text[at:], old) {
				return r.all.Replace(text)
			}
		}
	}
	return text
}
