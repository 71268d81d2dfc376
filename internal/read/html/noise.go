package html

// isHintOfNoise reports whether a role marks noise and may be overruled, as the user's may not.
func (r role) isHintOfNoise() bool { return r >= trim && r != removed }

// markNoise marks the blocks in boxes with the role trim or stronger. The boxes around the
// headline or <main> are spared when the text is in them too. While too little is left, further boxes are
// spared, those with the weakest hints first.
func (l *layout) markNoise() {
	all := l.sum(l.prose)
	after := all[len(l.spans)] - all[l.headline+1]
	for i, b := range l.boxes {
		holdsText := b.holds(l.headline) && all[b.to]-all[l.headline+1] > after/4
		if holdsText && b.role.isHintOfNoise() {
			l.boxes[i].role = plain
		}
		if b.role == main && all.in(b) > after/4 {
			for at := i; at > 0; at = l.boxes[at].parent {
				if l.boxes[at].role.isHintOfNoise() {
					l.boxes[at].role = plain
				}
			}
		}
	}
	l.spareNotes(all)
	left := l.markRoles()
	for _, r := range []role{trim, margin, aside, chrome} {
		for range 4 {
			enough := left >= someProse
			switch r {
			case trim:
				enough = left > after/3
			case margin, aside:
				enough = enough && (l.hasOwnText() || left > after/5)
			}
			keepsChromeOut := r == chrome && left > 0 && l.headline < 0
			if enough || left >= after/2 || keepsChromeOut {
				break
			}
			if !l.spareLargest(r, all, left) {
				break
			}
			left = l.markRoles()
		}
	}
}

// spareNotes clears the role of a sidebar that holds prose and stands among paragraphs.
func (l *layout) spareNotes(prose sums) {
	paragraphs := make([]int, len(l.boxes))
	for _, b := range l.boxes[1:] {
		if b.to == b.from+1 && b.role == plain && prose.in(b) > someProse {
			paragraphs[b.parent]++
		}
	}
	size := l.sum(func(_ int, s span) float64 { return float64(s.size) })
	for i, b := range l.boxes {
		if b.role != margin {
			continue
		}
		amongParagraphs := paragraphs[b.parent] > 0 && l.boxes[b.parent].role == plain
		isProse := prose.in(b) > max(someProse, size.in(b)*0.7)
		if amongParagraphs && isProse && b.from > l.headline {
			l.boxes[i].role = plain
		}
	}
}

// markRoles marks noise by the boxes' roles, and returns how much prose is left after the headline.
func (l *layout) markRoles() (left float64) {
	roles := l.roles(func(b box) role { return b.role })
	for i := range l.spans {
		r := roles[l.spans[i].box]
		l.spans[i].noise = r == removed || r >= trim && i != l.headline
		if i > l.headline {
			left += l.prose(i, l.spans[i])
		}
	}
	return left
}

// hasOwnText reports whether prose follows the headline before any large stretch of noise does.
func (l *layout) hasOwnText() bool {
	if l.headline < 0 {
		return false
	}
	own := 0.0
	noise := 0
	for i := l.headline + 1; i < len(l.spans) && noise < 10*someProse; i++ {
		s := l.spans[i]
		own += l.prose(i, s)
		if own >= someProse {
			return true
		}
		if s.noise && s.size-s.linked > sentence {
			noise += s.size
		}
	}
	return false
}

// spareLargest clears the role of the box of role r with the most prose, and of its like: the
// boxes of that role at the same depth, as the posts of a thread are. It does so only when they
// hold far more prose than is left.
func (l *layout) spareLargest(r role, prose sums, left float64) bool {
	around := l.roles(func(b box) role { return b.role })
	depth := make([]int, len(l.boxes))
	atDepth := map[int]float64{}
	largest := 0
	outermost := func(b box) bool {
		return b.role == r && around[b.parent] < trim && b.to > l.headline+1 && prose.in(b) > sentence
	}
	for i, b := range l.boxes {
		if i > 0 {
			depth[i] = depth[b.parent] + 1
		}
		if outermost(b) {
			atDepth[depth[i]] += prose.in(b)
			if atDepth[depth[i]] > atDepth[largest] {
				largest = depth[i]
			}
		}
	}
	if atDepth[largest] <= 2*left {
		return false
	}
	for i, b := range l.boxes {
		if depth[i] == largest && outermost(b) {
			l.boxes[i].role = plain
		}
	}
	return true
}
