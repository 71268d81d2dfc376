package html

import (
	"strings"
	"unicode"
)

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
		isMinorAndLong := s.level > 2 && s.size > 2*len(l.doc.Title)
		if s.level == 0 || s.size > 400 || roles[s.box] == removed || isMinorAndLong {
			continue
		}
		score := 0.0
		text := strings.Join(wordsOf(l.doc.Blocks[i].Text), " ")
		if text != "" && title != "" {
			share := float64(min(len(text), len(title))) / float64(max(len(text), len(title)))
			switch {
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
			best = score
			l.headline = i
		}
	}
}
