package verdict

import (
	"slices"

	"github.com/thresh/thresh/internal/dedup/worddiff"
)

// stretch is some tokens of a text, or the place between two.
type stretch struct {
	text     *tokenized
	from, to int
}

func (s stretch) tokens() []token { return s.text.tokens[s.from:s.to] }

func (s stretch) keys() []uint64 { return s.text.keys[s.from:s.to] }

// first returns the text of the first token.
func (s stretch) first() string { return s.text.textOf(s.text.tokens[s.from]) }

func (s stretch) len() int { return s.to - s.from }

// words counts two characters of a script without spaces as one, and no brackets.
func (s stretch) words() int {
	halves := 0
	for _, t := range s.tokens() {
		switch t.class {
		case character:
			halves++
		case bracket:
		default:
			halves += 2
		}
	}
	return (halves + 1) / 2
}

// line returns the one that a stretch with tokens begins in.
func (s stretch) line() line { return s.text.lines[s.text.tokens[s.from].line] }

func (s stretch) lastLine() line { return s.text.lines[s.text.tokens[s.to-1].line] }

// isInsideLine reports whether the stretch is a part of one line.
func (s stretch) isInsideLine() bool {
	return s.len() > 0 && s.to <= s.line().to && s.len() < s.line().to-s.line().from
}

// opensLine reports whether a stretch that the other text lacks is the start of its line. The alignment may have
// put it later: "the rye and the oats" lacks "the rye and" as much as "rye and the".
func (s stretch) opensLine() bool {
	from := s.line().from
	return slices.Equal(s.text.keys[from:s.from], s.text.keys[from+s.len():s.to])
}

func (s stretch) isAtEdge() bool { return s.from == 0 || s.to == len(s.text.tokens) }

func (s stretch) has(classes ...class) bool {
	return slices.ContainsFunc(s.tokens(), func(t token) bool { return slices.Contains(classes, t.class) })
}

// squashOnly squashes the tokens of one class.
func (s stretch) squashOnly(c class) string {
	return s.text.squash(slices.DeleteFunc(slices.Clone(s.tokens()), func(t token) bool { return t.class != c }))
}

func (s stretch) squash() string { return s.text.squash(s.tokens()) }

// inContext quotes a stretch with the token after it, such as a number's unit.
func (s stretch) inContext() string {
	return stretch{s.text, s.from, min(s.to+1, len(s.text.tokens))}.quote()
}

// edit is a place where each text has other tokens. One side may have none.
type edit struct{ a, b stretch }

func (e edit) isSwap() bool { return e.a.len() > 0 && e.b.len() > 0 }

func (e edit) size() int { return e.a.len() + e.b.len() }

func (e edit) words() int { return max(e.a.words(), e.b.words()) }

func (e edit) has(classes ...class) bool { return e.a.has(classes...) || e.b.has(classes...) }

func (e edit) flipped() edit { return edit{a: e.b, b: e.a} }

// align returns the edits between two texts, less those of spelling. It lines up whole lines first,
// which is far quicker, and then the tokens of those that differ.
func align(a, b *tokenized) (edits []edit) {
	for _, lines := range worddiff.Diff(a.lineHashes(), b.lineHashes()) {
		if lines.Equal {
			continue
		}
		x, y := a.startOf(lines.AFrom), b.startOf(lines.BFrom)
		for _, op := range worddiff.Diff(a.keys[x:a.startOf(lines.ATo)], b.keys[y:b.startOf(lines.BTo)]) {
			if e := (edit{stretch{a, x + op.AFrom, x + op.ATo}, stretch{b, y + op.BFrom, y + op.BTo}}); !op.Equal && !isRespelled(e) {
				edits = append(edits, e)
			}
		}
	}
	return edits
}

func (t *tokenized) lineHashes() []uint64 {
	hashes := make([]uint64, len(t.lines))
	for i, l := range t.lines {
		hashes[i] = l.hash
	}
	return hashes
}

// startOf returns the first token of a line, or the end of the text.
func (t *tokenized) startOf(line int) int {
	if line == len(t.lines) {
		return len(t.tokens)
	}
	return t.lines[line].from
}
