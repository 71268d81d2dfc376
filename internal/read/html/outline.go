package html

import (
	"math"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// sentence is the size from which a block counts as prose in full.
const sentence = 60

// counts holds how many elements of each kind are in a block, or between it and the block before.
type counts struct {
	links, jumps     int32 // A jump is a link to a place in the same page.
	homes            int32 // links to the site's front page
	images, controls int32
	times            int32
	declared         genre
}

func (m *counts) count(n *html.Node) {
	switch n.DataAtom {
	case atom.A:
		m.links++
		href := value(n, "href")
		if len(href) > 1 && href[0] == '#' {
			m.jumps++
		} else if isFrontPage(href) {
			m.homes++
		}
	case atom.Img:
		m.images++
	case atom.Input, atom.Button, atom.Select, atom.Textarea, atom.Label:
		m.controls++
	case atom.Time:
		m.times++
	case atom.Script:
		if n.FirstChild != nil && value(n, "type") == "application/ld+json" {
			m.declared |= genreOf(n.FirstChild.Data)
		}
	}
}

// genre is a set of the things that a page's JSON-LD says that it is.
type genre uint8

const (
	story genre = 1 << iota
	product
	discussion
)

func genreOf(jsonLD string) genre {
	switch {
	case namesDiscussion(jsonLD):
		return discussion
	case strings.Contains(jsonLD, `Article"`), strings.Contains(jsonLD, `BlogPosting"`):
		return story
	case strings.Contains(jsonLD, `Product"`):
		return product
	}
	return 0
}

func isFrontPage(href string) bool {
	_, address, isAbsolute := strings.Cut(href, "//")
	if !isAbsolute {
		return href == "/"
	}
	_, path, _ := strings.Cut(address, "/")
	return path == ""
}

// styleOf hashes an element's tag and its first class, without digits. Elements that a template
// makes from one mould have the same style.
func styleOf(n *html.Node) uint32 {
	class, _, _ := strings.Cut(value(n, "class"), " ")
	style := uint32(n.DataAtom)
	for i := range len(class) {
		if class[i] > '9' {
			style = mix(style, uint32(class[i]))
		}
	}
	return style
}

// mix is a step of the FNV hash.
func mix(hash, next uint32) uint32 { return (hash ^ next) * 16777619 }

func (s *span) isLink() bool    { return s.linked*10 > s.size*7 }
func (s *span) isJump() bool    { return s.isLink() && s.marks.jumps > 0 && s.level == 0 }
func (b *box) holds(i int) bool { return b.from <= i && i < b.to }
func (b *box) blocks() int      { return b.to - b.from }

// prose is the weight of a block as running text. Short blocks count for less.
func (l *Layout) prose(i int) int {
	s := &l.spans[i]
	own := s.size - s.linked
	kind := l.doc.Blocks[i].Kind
	switch {
	case s.isLink():
		return 0
	case kind == document.Code || kind == document.Row:
		return own
	}
	return own * min(max(own, sentence/5), sentence) / sentence
}

// tally sums the measures of a range of blocks.
type tally struct {
	size, linked     int32
	prose, clean     int32 // Clean prose has no hint against it.
	headings         int32
	images, controls int32
}

// between returns the tally of the blocks [from, to), in constant time.
func (l *Layout) between(from, to int) tally {
	a := &l.before[max(from, 0)]
	b := &l.before[min(to, len(l.spans))]
	return tally{
		size: b.size - a.size, linked: b.linked - a.linked, prose: b.prose - a.prose, clean: b.clean - a.clean,
		headings: b.headings - a.headings, images: b.images - a.images, controls: b.controls - a.controls,
	}
}

func (l *Layout) in(b *box) tally { return l.between(b.from, b.to) }

// place says where a box stands in the page. Its numbers are indexes of boxes.
type place struct {
	hints role   // its own and those around it, from below <main> and the boxes around the headline
	path  uint32 // a hash of its style and those around it
	twins int32  // how many children of its parent have its style
	depth int32  // how many boxes are around it

	isChrome bool // it, or a box around it

	group  int32 // the innermost box, from itself outwards, that holds several blocks
	wider  int32 // the innermost box around it that is at least twice as large
	item   int32 // the innermost box of several blocks that has twins, or 0
	branch int32 // the outermost box that does not hold the headline, or itself
}

// survey fills before, places and core. The headline must be known.
func (l *Layout) survey() {
	l.places = make([]place, len(l.boxes))
	lastChild := make([]int32, len(l.boxes))
	for i := 1; i < len(l.boxes); i++ {
		b := &l.boxes[i]
		hints := l.places[b.parent].hints | b.role
		if before := lastChild[b.parent]; before > 0 && b.role.has(hidden) && l.isHiddenCopy(b, &l.boxes[before]) {
			hints |= removed
		}
		lastChild[b.parent] = int32(i)
		if b.holds(l.headline) || b.role.has(main) {
			hints &= chosen | removed
		}
		l.places[i].hints = hints
	}
	l.before = make([]tally, len(l.spans)+1)
	for i := range l.spans {
		s := &l.spans[i]
		l.genre |= s.marks.declared
		t := l.before[i]
		prose := int32(l.prose(i))
		t.size += int32(s.size)
		t.linked += int32(s.linked)
		t.prose += prose
		if !l.hints(i).has(surroundings) {
			t.clean += prose
		}
		if s.level > 0 {
			t.headings++
		}
		t.images += s.marks.images
		t.controls += s.marks.controls
		l.before[i+1] = t
	}
	l.countTwins()
	for i := 1; i < len(l.boxes); i++ {
		l.locate(i)
	}
	l.core = l.findCore()
}

func (l *Layout) hints(block int) role { return l.places[l.spans[block].box].hints }

func (l *Layout) path(block int) uint32 { return l.places[l.spans[block].box].path }

// countTwins counts the siblings of one style, where at most one other stands between two of them.
func (l *Layout) countTwins() {
	lastChildren := make([][2]int32, len(l.boxes))
	eldest := make([]int32, len(l.boxes))
	for i := 1; i < len(l.boxes); i++ {
		b := &l.boxes[i]
		last := &lastChildren[b.parent]
		eldest[i] = int32(i)
		for _, sibling := range last {
			if sibling > 0 && l.boxes[sibling].style == b.style {
				eldest[i] = eldest[sibling]
			}
		}
		l.places[eldest[i]].twins++
		*last = [2]int32{last[1], int32(i)}
	}
	for i := range l.places {
		l.places[i].twins = l.places[eldest[i]].twins
	}
}

// locate finds a box's place from that of its parent.
func (l *Layout) locate(i int) {
	b := &l.boxes[i]
	p := &l.places[i]
	outer := &l.places[b.parent]
	p.path = mix(outer.path, b.style)
	p.depth = outer.depth + 1
	p.isChrome = outer.isChrome && p.hints.has(chrome|form) || p.hints.has(b.role&(chrome|form)) && l.isChrome(b)
	p.group = outer.group
	p.item = outer.item
	if b.blocks() > 1 {
		p.group = int32(i)
		if p.twins > 2 {
			p.item = int32(i)
		}
	}
	p.branch = outer.branch
	if b.parent == 0 || l.boxes[b.parent].holds(l.headline) {
		p.branch = int32(i)
	}
	p.wider = int32(b.parent)
	size := l.size(b)
	for p.wider > 0 && l.size(&l.boxes[p.wider])/2 < size {
		p.wider = int32(l.boxes[p.wider].parent)
	}
}

// isChrome reports whether a box that is called a menu, footer, dialog or form is one, and no wrapper of the text.
func (l *Layout) isChrome(b *box) bool {
	const longestNotes = 500 // bytes, of a form
	t := l.in(b)
	if !b.role.has(chrome) {
		return t.controls > 1 && t.linked < t.size/2 && t.prose < longestNotes
	}
	return t.prose <= max(l.in(&l.boxes[0]).prose/2, 2*sentence)
}

func (l *Layout) size(b *box) int32 { return l.before[b.to].size - l.before[b.from].size }

func (l *Layout) findCore() *box {
	core := &l.boxes[0]
	best := int32(math.MinInt32)
	for i := range l.boxes {
		b := &l.boxes[i]
		if b.blocks() < 2 {
			continue
		}
		t := l.in(b)
		if value := t.clean - (t.size-t.clean)/3; value >= best {
			core = b
			best = value
		}
	}
	return core
}
