package html

import (
	"slices"

	"github.com/thresh/thresh/internal/document"
)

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
		if kind := l.doc.Blocks[i].Kind; kind == document.Paragraph || kind == document.Heading {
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
