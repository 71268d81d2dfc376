package html

import (
	"slices"

	"github.com/thresh/thresh/internal/document"
)

// frame returns the innermost <main> or <article> that holds the headline's text, or the page.
func (l *layout) frame(prose sums) box {
	frame := l.boxes[0]
	for _, b := range l.boxes {
		holdsHeadlineAndMore := b.holds(l.headline) && b.to > l.headline+1
		if b.role == main && frame.holds(b.from) && holdsHeadlineAndMore {
			frame = b // it may hold only links
		}
		if !frame.holds(b.from) || prose.in(b) < someProse {
			continue
		}
		isMain := b.role == main && b.to > l.headline
		hasHeadlinesText := b.holds(l.headline) && prose[b.to]-prose[l.headline+1] > max(someProse, prose.in(frame)/10)
		if isMain || b.role == article && hasHeadlinesText {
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
		size := float64(min(s.size, 2*sentence))
		switch {
		case s.noise:
			return -0.05 * size
		case s.isLink():
			return -0.3 * size
		case !frame.holds(i), i < l.headline && underHeadline > someProse:
			return -0.05 * size
		}
		kind := l.doc.Blocks[i].Kind
		if kind == document.Paragraph || kind == document.Heading {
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
	parent := l.boxes[max(root.parent, 0)]
	parentAddsLittle := parent.to-parent.from <= root.to-root.from+3 && prose.in(parent) < 1.5*prose.in(root)
	if parentAddsLittle && parent.from >= l.headline {
		root = parent
	} else if root.to == root.from+1 {
		// A lone paragraph belongs to what is around it.
		root = parent
		if parent.holds(l.headline) {
			root.from = l.headline
		}
	}
	isScrap := prose.in(root) < someProse
	liesAfterFrame := !frame.holds(root.to-1) && root.from >= frame.to
	isSmallPartOfFrame := prose.in(root) < prose.in(frame)/3 && prose.in(root) < underHeadline/3
	if isScrap || liesAfterFrame || isSmallPartOfFrame {
		root = frame // no text stands out, so all of it is kept
	}
	root = l.ownBox(root, frame, prose)
	// A list of links under the headline is content when it is most of what the page has to say.
	links := l.sum(func(_ int, s span) float64 {
		if s.noise || !s.isLink() {
			return 0
		}
		return float64(s.size)
	})
	section := frame
	for _, b := range l.boxes {
		spansHeadlineAndRoot := b.holds(l.headline) && b.to >= root.to && b.to > l.headline+1
		isSmaller := b.to-b.from < section.to-section.from
		if spansHeadlineAndRoot && isSmaller {
			section = b
		}
	}
	section.from = max(section.from, l.headline)
	marked := section != l.boxes[0] && section.to < len(l.spans) || frame != l.boxes[0]
	linksPerProse := links.in(section) / (prose.in(section) + 1)
	hasLittleProse := prose.in(root) < 2*someProse
	if linksPerProse > 4 || linksPerProse > 1 && (marked || hasLittleProse) {
		return section
	}
	return root
}

// ownBox narrows the root to an element that holds the headline with several paragraphs right
// under it, when the prose after that element does not go on under a heading: it is a footer.
func (l *layout) ownBox(root, frame box, prose sums) box {
	paragraph := func(i int) bool {
		return i < len(l.spans) && l.doc.Blocks[i].Kind == document.Paragraph && prose[i+1]-prose[i] > 2*someProse
	}
	if l.headline < 0 || frame.role != plain || !paragraph(l.headline+1) || !paragraph(l.headline+2) {
		return root
	}
	for _, b := range slices.Backward(l.boxes) {
		if b.holds(l.headline) && b.holds(l.headline+2) {
			if b.to < root.to && paragraph(b.to) && b.from == l.headline {
				return b
			}
			break
		}
	}
	return root
}
