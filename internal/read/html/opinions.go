package html

import (
	"sort"

	"github.com/thresh/thresh/internal/read/html/boost"
)

// liking holds how many bytes of main text stand before each block, and last in the whole page.
type liking []int32

func (k liking) in(b *box) int32 { return k[b.to] - k[b.from] }
func (k liking) all() int32      { return k[len(k)-1] }

// start and end return the range of blocks that has all the main text.
func (k liking) start() int { return sort.Search(len(k), func(i int) bool { return k[i] > 0 }) - 1 }
func (k liking) end() int   { return sort.Search(len(k), func(i int) bool { return k[i] == k.all() }) }

// body returns the index of the innermost box of several blocks with nine tenths of the main text.
func (l *Layout) body(liked liking) int {
	body := 0
	for i := range l.boxes {
		if b := &l.boxes[i]; b.blocks() > 1 && 10*int(liked.in(b)) >= 9*int(liked.all()) {
			body = i
		}
	}
	return body
}

// frame returns the index of the innermost box around the body and the headline.
func (l *Layout) frame(body int) int {
	for body > 0 && l.headline >= 0 && !l.boxes[body].holds(l.headline) {
		body = l.boxes[body].parent
	}
	return body
}

// mould sums up the blocks that have one path, and so are made alike.
type mould struct {
	liked, size           int32
	likedBelow, sizeBelow int32 // of the sections that they head
	first, last           int32 // of those that are liked
}

// moulds is a hash table by path, in which a collision only blurs a feature. Its size is a prime, so that
// every bit of a path counts.
type moulds [509]mould

func (m *moulds) of(l *Layout, block int) *mould { return &m[l.path(block)%uint32(len(m))] }

// describeOpinions adds to the rows how much of the text around each block the first pass liked.
func (l *Layout) describeOpinions(rows []boost.Row, scores []boost.Score) {
	var moulds moulds
	liked := make(liking, len(rows)+1)
	text := moulds.of(l, 0) // the one with the most liked text
	heading := text
	for i := range rows {
		s, m := &l.spans[i], moulds.of(l, i)
		size := int32(scores[i].Chance() * float32(s.size))
		liked[i+1] = liked[i] + size
		if s.level > 0 {
			heading = m
		}
		heading.likedBelow += size
		heading.sizeBelow += int32(s.size)
		m.liked += size
		m.size += int32(s.size)
		if scores[i] > 0 {
			if m.last == 0 {
				m.first = int32(i)
			}
			m.last = int32(i)
		}
		if m.liked > text.liked {
			text = m
		}
	}
	opinion := func(from, to int) uint8 {
		from, to = max(from, 0), min(to, len(rows))
		return share(liked[to]-liked[from], l.before[to].size-l.before[from].size)
	}
	all := liked.all()
	body := l.body(liked)
	frame := &l.boxes[l.frame(body)]
	inFrame := l.in(frame)
	widgets := scale(int(inFrame.images+inFrame.controls/2) * 10000 / int(inFrame.size+1000))
	depth := l.places[l.spans[text.last].box].depth
	nearest := l.nearestHolders(int(text.last))
	section := box{}
	for i := range rows {
		if i == section.to {
			section = box{from: i, to: l.sectionEnd(i)}
		}
		if !IsUnsure(scores[i]) {
			continue
		}
		groups := l.groups(i)
		group, wider, widest := &l.boxes[groups[0]], &l.boxes[groups[1]], &l.boxes[groups[2]]
		m, heading := moulds.of(l, i), moulds.of(l, section.from)
		shared := l.places[nearest[l.spans[i].box]].depth
		*(*[boost.Width - opinionAt]uint8)(rows[i][opinionAt:]) = [...]uint8{
			uint8(100 * scores[i].Chance()), opinion(i-1, i), opinion(i+1, i+2), opinion(i-6, i), opinion(i+1, i+7),
			opinion(section.from, section.to), opinion(group.from, group.to), opinion(wider.from, wider.to), opinion(widest.from, widest.to),
			share(liked.in(group), all), share(liked[i], all), scale(all),
			share(m.liked, m.size), share(m.liked, all), share(heading.likedBelow, heading.sizeBelow), share(heading.likedBelow, all),
			signed(min(int32(i)-text.first, 0) + max(int32(i)-text.last, 0)), scale(depth - shared), scale(l.places[l.spans[i].box].depth - shared),
			flag(l.boxes[body].holds(i)) + flag(frame.holds(i)), opinion(frame.from, frame.to), widgets, share(text.liked, all), share(liked.in(wider), all),
		}
	}
}

// nearestHolders returns for each box the innermost one, from itself outwards, that holds a block.
func (l *Layout) nearestHolders(block int) []int32 {
	nearest := make([]int32, len(l.boxes))
	for i := 1; i < len(l.boxes); i++ {
		nearest[i] = nearest[l.boxes[i].parent]
		if l.boxes[i].holds(block) {
			nearest[i] = int32(i)
		}
	}
	return nearest
}
