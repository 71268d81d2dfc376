package extract

import (
	"slices"
	"strings"
	"unicode"
)

// The main text is found in four steps, which docs/extraction.md explains:
//
//  1. The headline is the heading that best matches the title.
//  2. Blocks in navigation, asides and the like are noise, unless that would leave the headline
//     without text.
//  3. The root is the element in which prose most outweighs links. Prose before the headline, or
//     outside the <main> or <article> that holds the headline's text, counts for little.
//  4. The root's blocks are the main text, less noise and, beside prose, lists of links.

const (
	sentence  = 60  // bytes from which a block counts as prose in full
	someProse = 100 // bytes of prose that make a text
)

type layout struct {
	doc      *Document
	spans    []span
	boxes    []box
	headline int // index of a block, or -1
}

// sums answers for any range of blocks in constant time.
type sums []float64

func (l *layout) sum(measure func(i int, s span) float64) sums {
	total := make(sums, len(l.spans)+1)
	for i, s := range l.spans {
		total[i+1] = total[i] + measure(i, s)
	}
	return total
}

func (s sums) in(b box) float64 { return s[b.to] - s[b.from] }
func (b box) holds(i int) bool  { return b.from <= i && i < b.to }
func (s span) isLink() bool     { return s.linked*10 > s.size*7 }

// prose is the weight of a block as running text. Short blocks count for less.
func (l *layout) prose(i int, s span) float64 {
	own, kind := float64(s.size-s.linked), l.doc.Blocks[i].Kind
	switch {
	case s.noise || s.isLink():
		return 0
	case kind == Code || kind == Row:
		return own
	}
	return own * min(1, max(0.2, own/sentence))
}

func (l *layout) markMain() {
	if len(l.spans) == 0 {
		return
	}
	l.findHeadline()
	if !l.markChosen() {
		all := l.sum(l.prose)
		l.markNoise()
		if l.markBlocks(l.findRoot()); l.isDoubtful(all) {
			l.markAllBut(chrome)
		}
		if !slices.ContainsFunc(l.doc.Blocks, func(b Block) bool { return b.Main }) {
			l.markAllBut(removed)
		}
	}
	if l.headline >= 0 {
		l.doc.Headline = Clean(l.doc.Blocks[l.headline].Text)
	}
}

// isDoubtful reports whether the main text is a scrap of the page's prose, far from the headline,
// on a page that does not mark its content.
func (l *layout) isDoubtful(all sums) bool {
	if frame := l.frame(all); frame.role != plain && frame.holds(l.headline) {
		return false
	}
	found, near := 0.0, false
	for i, b := range l.doc.Blocks {
		if weight := all[i+1] - all[i]; b.Main && i != l.headline {
			found += float64(l.spans[i].size)
			near = near || weight >= sentence/2 && i > l.headline && i < l.headline+12
		}
	}
	return !near && found < 2*someProse && found < all.in(l.boxes[0])/10
}

// roles returns for each box the strongest role of it and the boxes around it.
func (l *layout) roles(own func(box) role) []role {
	roles := make([]role, len(l.boxes))
	for i, b := range l.boxes[1:] {
		roles[i+1] = max(roles[b.parent], own(b))
	}
	return roles
}

func (l *layout) markAllBut(least role) {
	roles := l.roles(func(b box) role { return b.role })
	for i, s := range l.spans {
		l.doc.Blocks[i].Main = roles[s.box] < least
	}
}

// markChosen applies the user's content selector, and reports whether it matched any text.
func (l *layout) markChosen() (found bool) {
	roles := l.roles(func(b box) role {
		if b.role == chosen || b.role == removed {
			return b.role
		}
		return plain
	})
	for i, s := range l.spans {
		l.doc.Blocks[i].Main = roles[s.box] == chosen
		found = found || roles[s.box] == chosen
	}
	return found
}

func wordsOf(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// findHeadline picks the heading that is most like the title, high in rank, and followed by prose.
func (l *layout) findHeadline() {
	title := strings.Join(wordsOf(l.doc.Title), " ")
	roles := l.roles(func(b box) role { return b.role })
	prose := l.sum(l.prose)
	best := 0.0
	for i, s := range l.spans {
		if s.level == 0 || s.size > 400 || roles[s.box] == removed || s.level > 2 && s.size > 2*len(l.doc.Title) {
			continue
		}
		score := 0.0
		if text := strings.Join(wordsOf(l.doc.Blocks[i].Text), " "); text != "" && title != "" {
			switch share := float64(min(len(text), len(title))) / float64(max(len(text), len(title))); {
			case strings.HasPrefix(title, text), strings.Contains(text, title) && share > 0.5:
				score = 2 + 2*share
			case strings.Contains(title, text):
				score = 3 * share
			}
		}
		if s.level == 1 {
			score += 1.5
		}
		if score < 1.5 {
			continue
		}
		score += min(1, (prose[min(i+8, len(l.spans))]-prose[i+1])/(2*someProse))
		if s.isLink() {
			score *= 0.6
		}
		if roles[s.box] == chrome || roles[s.box] >= margin && best > 0 {
			score *= 0.5
		}
		if score > best*1.1 {
			best, l.headline = score, i
		}
	}
}

// markNoise marks the blocks in boxes with the role trim or stronger. The boxes around the
// headline or <main> are spared when the text is in them too. While too little is left, further boxes are
// spared, those with the weakest hints first.
func (l *layout) markNoise() {
	all := l.sum(l.prose)
	after := all[len(l.spans)] - all[l.headline+1]
	for i, b := range l.boxes {
		if b.holds(l.headline) && b.role >= trim && b.role != removed && all[b.to]-all[l.headline+1] > after/4 {
			l.boxes[i].role = plain
		}
		for at := i; b.role == main && all.in(b) > after/4 && at > 0; at = l.boxes[at].parent {
			if r := l.boxes[at].role; r >= trim && r != removed {
				l.boxes[at].role = plain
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
			if enough || left >= after/2 || r == chrome && left > 0 && l.headline < 0 || !l.spareLargest(r, all, left) {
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
		if b.role == margin && paragraphs[b.parent] > 0 && l.boxes[b.parent].role == plain && b.from > l.headline &&
			prose.in(b) > max(someProse, size.in(b)*0.7) {
			l.boxes[i].role = plain
		}
	}
}

// markRoles marks noise by the boxes' roles, and returns how much prose is left after the headline.
func (l *layout) markRoles() (left float64) {
	roles := l.roles(func(b box) role { return b.role })
	for i := range l.spans {
		r := roles[l.spans[i].box]
		if l.spans[i].noise = r == removed || r >= trim && i != l.headline; i > l.headline {
			left += l.prose(i, l.spans[i])
		}
	}
	return left
}

// hasOwnText reports whether prose follows the headline before any large stretch of noise does.
func (l *layout) hasOwnText() bool {
	own, noise := 0.0, 0
	for i := l.headline + 1; l.headline >= 0 && i < len(l.spans) && noise < 10*someProse; i++ {
		if own += l.prose(i, l.spans[i]); own >= someProse {
			return true
		}
		if s := l.spans[i]; s.noise && s.size-s.linked > sentence {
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
	atDepth, largest := map[int]float64{}, 0
	outermost := func(b box) bool {
		return b.role == r && around[b.parent] < trim && b.to > l.headline+1 && prose.in(b) > sentence
	}
	for i, b := range l.boxes {
		if i > 0 {
			depth[i] = depth[b.parent] + 1
		}
		if outermost(b) {
			if atDepth[depth[i]] += prose.in(b); atDepth[depth[i]] > atDepth[largest] {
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

// frame returns the innermost <main> or <article> that holds the headline's text, or the page.
func (l *layout) frame(prose sums) box {
	frame := l.boxes[0]
	for _, b := range l.boxes {
		if b.role == main && frame.holds(b.from) && b.holds(l.headline) && b.to > l.headline+1 {
			frame = b // it may hold only links
		}
		if !frame.holds(b.from) || prose.in(b) < someProse {
			continue
		}
		if b.role == main && b.to > l.headline ||
			b.role == article && b.holds(l.headline) && prose[b.to]-prose[l.headline+1] > max(someProse, prose.in(frame)/10) {
			frame = b
		}
	}
	return frame
}

func (l *layout) findRoot() box {
	prose := l.sum(l.prose)
	frame := l.frame(prose)
	underHeadline := prose[frame.to] - prose[min(l.headline+1, frame.to)]
	value := l.sum(func(i int, s span) float64 {
		switch size := float64(min(s.size, 2*sentence)); {
		case s.noise:
			return -0.05 * size
		case s.isLink():
			return -0.3 * size
		case !frame.holds(i), i < l.headline && underHeadline > someProse:
			return -0.05 * size
		}
		if kind := l.doc.Blocks[i].Kind; kind == Paragraph || kind == Heading {
			return l.prose(i, s) - sentence/5 // dates, labels and teasers' titles count against a box
		}
		return l.prose(i, s)
	})
	root := l.boxes[0]
	for _, b := range l.boxes {
		if value.in(b) >= value.in(root) {
			root = b
		}
	}
	// Short paragraphs beside the root belong to it: an opening line, a date, a signature.
	if p := l.boxes[max(root.parent, 0)]; p.to-p.from <= root.to-root.from+3 && p.from >= l.headline && prose.in(p) < 1.5*prose.in(root) {
		root = p
	} else if root.to == root.from+1 { // and a lone paragraph belongs to what is around it
		if root = p; p.holds(l.headline) {
			root.from = l.headline
		}
	}
	if prose.in(root) < someProse || !frame.holds(root.to-1) && root.from >= frame.to || prose.in(root) < prose.in(frame)/3 && prose.in(root) < underHeadline/3 {
		root = frame // no text stands out, so all of it is kept
	}
	// A list of links under the headline is content when it is most of what the page has to say.
	links := l.sum(func(_ int, s span) float64 {
		if s.noise || !s.isLink() {
			return 0
		}
		return float64(s.size)
	})
	section := frame
	for _, b := range l.boxes {
		if b.holds(l.headline) && b.to >= root.to && b.to > l.headline+1 && b.to-b.from < section.to-section.from {
			section = b
		}
	}
	section.from = max(section.from, l.headline)
	marked := section != l.boxes[0] && section.to < len(l.spans) || frame != l.boxes[0]
	if times := links.in(section) / (prose.in(section) + 1); times > 1 && (marked || prose.in(root) < 2*someProse) || times > 4 {
		return section
	}
	return root
}

func (l *layout) markBlocks(root box) {
	prose := l.sum(l.prose)
	links := l.sum(func(_ int, s span) float64 {
		if s.noise {
			return 0
		}
		return float64(s.linked)
	})
	for i := root.from; i < root.to; i++ {
		l.doc.Blocks[i].Main = !l.spans[i].noise
	}
	if l.dropTeasers(root, prose); links.in(root) > prose.in(root)/2 {
		return
	}
	for i := root.from; i < root.to; i++ {
		kind := l.doc.Blocks[i].Kind
		if l.spans[i].isLink() && kind != Code && kind != Row && kind != Heading {
			l.doc.Blocks[i].Main = false
		}
	}
}

// dropTeasers unmarks a list of small items, each with a link for its title, that follows a text
// longer than itself.
func (l *layout) dropTeasers(root box, prose sums) {
	const items, longestItem = 3, 4 * someProse
	titles := l.sum(func(_ int, s span) float64 {
		if s.isLink() && s.size >= sentence/4 {
			return 1
		}
		return 0
	})
	teasers, teased := make([]int, len(l.boxes)), make([]float64, len(l.boxes))
	for _, b := range l.boxes[1:] {
		if b.to > b.from+1 && titles.in(b) > 0 && prose.in(b) < longestItem {
			teasers[b.parent]++
			teased[b.parent] += prose.in(b)
		}
	}
	for i, b := range l.boxes {
		if teasers[i] >= items && b.from > root.from && b.to <= root.to && teased[i] > prose.in(b)*0.8 &&
			prose[b.from]-prose[root.from] > max(prose.in(b), longestItem) {
			for at := b.from; at < b.to; at++ {
				l.doc.Blocks[at].Main = false
			}
		}
	}
}
