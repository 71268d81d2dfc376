package html

import (
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/read/html/boost"
)

// A block's features are bytes, which the model knows by their position in the row. After any
// change to them, to the roles or to the outline, train the model again as docs/text.md describes.

// Where each group of features starts in a row.
const (
	pageAt     = 0
	hintsAt    = pageAt + 7
	groupsAt   = hintsAt + weighedHints
	sectionAt  = groupsAt + 5*boxFeatures
	textAt     = sectionAt + 5
	positionAt = textAt + 15
	opinionAt  = positionAt + 14

	boxFeatures = 9
)

// scale returns a size on a logarithmic scale, with four steps to each doubling.
func scale[N int | int32](n N) uint8 {
	const one = 127 << 2 // the exponent and two leading bits of the float 1
	return uint8(math.Float32bits(float32(max(n, 0)+1))>>21 - one)
}

// signed is scale for a distance that may be negative.
func signed[N int | int32](n N) uint8 {
	if n < 0 {
		return 128 - scale(-n)
	}
	return 128 + scale(n)
}

// share returns part/whole, from 0 to 100.
func share[N int | int32 | float32](part, whole N) uint8 {
	if part >= whole {
		return 100 * flag(part > 0)
	}
	return uint8(100 * float32(max(part, 0)) / float32(whole))
}

func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// Describe returns a row of features for each block.
func (l *Layout) Describe() []boost.Row {
	rows := make([]boost.Row, len(l.spans))
	page := l.describePage()
	hints := l.describeHints()
	boxes := l.describeBoxes()
	repeats := l.findRepeats()
	var section [textAt - sectionAt]uint8
	for i := range rows {
		row := &rows[i]
		s := &l.spans[i]
		if i == 0 || s.level > 0 {
			section = l.describeSection(i)
		}
		copy(row[pageAt:], page[:])
		copy(row[hintsAt:], hints[s.box][:])
		for n, b := range l.groups(i) {
			*(*[boxFeatures]uint8)(row[groupsAt+n*boxFeatures:]) = boxes[b]
		}
		copy(row[sectionAt:], section[:])
		*(*[positionAt - textAt]uint8)(row[textAt:]) = l.describeText(i, repeats[i])
		*(*[opinionAt - positionAt]uint8)(row[positionAt:]) = l.describePosition(i)
	}
	return rows
}

// groups returns the boxes around a block that say most about it.
func (l *Layout) groups(block int) [5]int32 {
	p := &l.places[l.spans[block].box]
	wider := l.places[p.group].wider
	return [...]int32{p.group, wider, l.places[wider].wider, p.item, p.branch}
}

func (l *Layout) describePage() [hintsAt - pageAt]uint8 {
	var items, times int
	for i := range l.spans {
		p := &l.places[l.spans[i].box]
		times += int(l.spans[i].marks.times)
		if p.item > 0 {
			items += l.prose(i)
		}
	}
	all := l.in(&l.boxes[0])
	return [...]uint8{
		scale(all.clean) / 4, share(all.clean, all.prose) / 10, share(all.linked, all.size) / 10,
		share(l.in(l.core).clean, all.clean) / 10, share(items, int(all.prose)) / 10,
		uint8(l.genre), scale(times) / 4,
	}
}

// describeHints says for each box and hint how much of the page's prose the innermost box with that
// hint holds. A "sidebar" that holds nearly all of it, or the headline, is a wrapper with a bad name.
func (l *Layout) describeHints() [][weighedHints]uint8 {
	hints := make([][weighedHints]uint8, len(l.boxes))
	all := l.in(&l.boxes[0]).prose
	for i := 1; i < len(l.boxes); i++ {
		b := &l.boxes[i]
		hints[i] = hints[b.parent]
		for rest := uint32(b.role) % (1 << weighedHints); rest != 0; rest &= rest - 1 {
			hints[i][bits.TrailingZeros32(rest)] = 1 + share(l.in(b).prose, all) + 128*flag(b.holds(l.headline))
		}
	}
	return hints
}

func (l *Layout) describeBoxes() [][boxFeatures]uint8 {
	boxes := make([][boxFeatures]uint8, len(l.boxes))
	all := l.in(&l.boxes[0])
	for i := range l.boxes {
		b := &l.boxes[i]
		if b.blocks() < 2 && l.places[i].branch != int32(i) {
			continue // It is in no block's groups.
		}
		t := l.in(b)
		boxes[i] = [...]uint8{
			scale(t.size), share(t.linked, t.size), share(t.clean, t.size), share(t.prose, all.prose),
			scale(int(t.size) / b.blocks()), scale(l.places[i].twins), signed(b.from - l.headline),
			share(100*t.images, t.size), share(100*t.controls, t.size),
		}
	}
	return boxes
}

// sectionEnd returns the index of the next heading after a block.
func (l *Layout) sectionEnd(from int) int {
	to := from + 1
	for to < len(l.spans) && l.spans[to].level == 0 {
		to++
	}
	return to
}

func (l *Layout) describeSection(from int) [textAt - sectionAt]uint8 {
	heading := &l.spans[from]
	t := l.between(from, l.sectionEnd(from))
	return [...]uint8{
		uint8(heading.level), scale(heading.size),
		scale(t.clean), share(t.linked, t.size), signed(l.before[from+1].headings - l.before[l.headline+1].headings),
	}
}

// findRepeats returns 2 for a block whose text came before, and 1 for one whose text comes again.
func (l *Layout) findRepeats() []uint8 {
	repeats := make([]uint8, len(l.spans))
	latest := make([]int32, 4*len(l.spans)) // by hash, counted from 1; a collision only hides a repeat
	for i := range l.spans {
		text := l.doc.Blocks[i].Text
		slot := &latest[uint32(xxh3.HashString(text[:min(len(text), 64)])+uint64(len(text)))%uint32(len(latest))]
		if *slot > 0 && l.doc.Blocks[*slot-1].Text == text {
			repeats[*slot-1] = max(repeats[*slot-1], 1)
			repeats[i] = 2
		}
		*slot = int32(i + 1)
	}
	return repeats
}

func (l *Layout) describeText(i int, repeat uint8) [positionAt - textAt]uint8 {
	const sampled = 32 // bytes
	s := &l.spans[i]
	block := &l.doc.Blocks[i]
	start := block.Text[:min(len(block.Text), sampled)]
	var digits, capitals int
	for at := range len(start) {
		digits += int(flag(start[at]-'0' < 10))
		capitals += int(flag(start[at]-'A' < 26))
	}
	return [...]uint8{
		scale(s.size), share(s.linked, s.size), uint8(block.Kind), uint8(s.level),
		flag(l.boxes[s.box].tag == atom.P), scale(l.places[s.box].twins), flag(l.hints(i).has(surroundings)),
		ending(block.Text), share(digits, len(start)), share(capitals, len(start)), repeat,
		scale(s.marks.links), flag(s.marks.jumps > 0), scale(s.marks.images), flag(l.doc.IsTeaser(i)),
	}
}

// cutShort is the lowest rank of an ending.
const cutShort = 0

// ending ranks how a text ends, from cut short to a full stop.
func ending(text string) uint8 {
	if strings.HasSuffix(text, "...") || strings.HasSuffix(text, "…]") {
		return cutShort
	}
	switch last, _ := utf8.DecodeLastRuneInString(text); last {
	case '…', '»', '→', '›':
		return cutShort
	case '!', '！':
		return 2
	case '?', '？':
		return 3
	case ':', '：', ')', '"', '”', ';', ',':
		return 4
	case '.', '。', '।':
		return 5
	}
	return 1
}

func (l *Layout) describePosition(i int) [opinionAt - positionAt]uint8 {
	const near = 5 // blocks
	all := &l.before[len(l.spans)]
	here := &l.before[i]
	top := &l.before[l.headline+1]
	previous := &l.spans[max(i-1, 0)]
	next := &l.spans[min(i+1, len(l.spans)-1)]
	above := l.between(i-near, i)
	below := l.between(i+1, i+1+near)
	common := l.in(&l.boxes[max(l.boxes[l.places[l.spans[i].box].branch].parent, 0)]) // around the block and the headline
	return [...]uint8{
		signed(i - l.headline), signed(here.clean - top.clean), signed(here.linked - top.linked),
		share(here.clean, all.clean), share(here.linked, all.linked),
		signed(min(i-l.core.from, 0) + max(i+1-l.core.to, 0)),
		share(common.linked, all.linked), share(common.clean, all.clean),
		scale(previous.size), scale(next.size), scale(above.clean), scale(below.clean), share(below.linked, below.size),
		scale(here.prose - here.clean - top.prose + top.clean),
	}
}
