package html

import "strings"

// hidesElement reports whether a class is a utility that hides its element on every screen, such as "hidden",
// "d-none" or "u-hidden". One such as "overflow-hidden" or "hidden-xs" does not.
func hidesElement(class string) bool {
	const longestPrefix = 2 // of a framework's own
	if prefix, rest, ok := strings.Cut(class, "-"); ok && len(prefix) <= longestPrefix {
		return rest == "hidden" || rest == "hide" || prefix == "d" && rest == "none"
	}
	return class == "hidden" || class == "hide"
}

// showsElement reports whether a class shows its element on some screens, such as "md:block" or "d-lg-flex".
func showsElement(class string) bool {
	isConditional := strings.Contains(class, ":") || strings.HasPrefix(class, "d-")
	return isConditional && containsAny(class, "block", "flex", "grid", "inline", "table")
}

// isHiddenCopy reports whether a box is one hidden block that says again what the box before it shows, as the
// source of a comment does that is kept for editing. It may add markup and addresses. After a text that is cut
// short, it is the whole of that text.
func (l *Layout) isHiddenCopy(b, before *box) bool {
	if b.role&(hidden|panel) != hidden || b.blocks() != 1 || before.to != b.from || before.role.has(hidden) {
		return false
	}
	if ending(l.doc.Blocks[before.to-1].Text) == cutShort {
		return false
	}
	left := map[string]int{}
	words := wordsOf(l.doc.Blocks[b.from].Text)
	for _, word := range words {
		left[word]++
	}
	shown, shared := 0, 0
	for i := before.from; i < before.to; i++ {
		if l.spans[i].size > 2*l.spans[b.from].size || i-before.from > len(words) || shown > 2*len(words) {
			return false // It cannot be a copy, and the cost stays that of the hidden text.
		}
		for _, word := range wordsOf(l.doc.Blocks[i].Text) {
			shown++
			if left[word] > 0 {
				left[word]--
				shared++
			}
		}
	}
	return shown > 0 && 10*shared >= 9*shown && 4*shared >= len(words)
}
