package html

import (
	"strings"
	"unicode"

	"github.com/thresh/thresh/internal/model/document"
)

const (
	longestHeadline = 400 // bytes

	// longestTitle is how many bytes of the title each heading is compared with.
	longestTitle = 2 * longestHeadline

	// leastHeadlineScore is what an <h1> scores that has nothing in common with the title.
	leastHeadlineScore = 1.5
)

func wordsOf(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

func (l *Layout) title() string { return l.doc.Title[:min(len(l.doc.Title), longestTitle)] }

// findHeadline returns the block that names the page, or -1. It is like the title, high in rank and
// followed by prose, and is neither the site's name nor the title of another page.
func (l *Layout) findHeadline() int {
	around := make([]role, len(l.boxes))
	for i := 1; i < len(l.boxes); i++ {
		b := &l.boxes[i]
		around[i] = around[b.parent] | b.role
		if b.role.has(main) {
			around[i] &= main | removed // What is around <main> is a wrapper, whatever its name.
		}
	}
	title := strings.Join(wordsOf(l.title()), " ")
	headline := -1
	best := 0.0
	for i := range l.spans {
		s := &l.spans[i]
		if around[s.box].has(removed) || !l.mayBeHeadline(i) {
			continue
		}
		score := l.scoreHeadline(i, title, around[s.box])
		isEcho := headline >= 0 && l.echoes(i, headline) && !around[l.spans[headline].box].has(surroundings|hidden)
		if score > best*1.1 && !isEcho { // Of two that are about as good, the first wins.
			headline = i
			best = score
		}
	}
	return headline
}

// echoes reports whether a block repeats an earlier heading of at least its rank, as the section on
// a type does on the page of that type.
func (l *Layout) echoes(i, earlier int) bool {
	level := l.spans[earlier].level
	outranks := l.spans[i].level > 0 && l.spans[i].level < level
	return level > 0 && !outranks && l.doc.Blocks[i].Text == l.doc.Blocks[earlier].Text
}

// mayBeHeadline is a quick test. Some generators put the headline in a <div>, which counts if its
// text is a large part of the title.
func (l *Layout) mayBeHeadline(i int) bool {
	s := &l.spans[i]
	block := &l.doc.Blocks[i]
	title := l.title()
	switch {
	case s.size > longestHeadline:
		return false
	case s.level == 1:
		return true
	case s.level > 1:
		return s.size <= 2*len(title) && (s.level == 2 || strings.Contains(title, block.Text[s.size/2:]))
	}
	isEndOfTitle := strings.HasPrefix(title, block.Text) || strings.HasSuffix(title, block.Text) && 2*s.size > len(title)
	return isEndOfTitle && 3*s.size > len(title) && block.Kind == document.Paragraph && s.linked == 0
}

// scoreHeadline returns 0 for a block that cannot be the headline.
func (l *Layout) scoreHeadline(i int, title string, around role) float64 {
	s := &l.spans[i]
	words := wordsOf(l.doc.Blocks[i].Text)
	text := strings.Join(words, " ")
	score := likeness(text, title)
	if first, _, isParted := strings.Cut(l.title(), " | "); isParted && first == l.doc.Blocks[i].Text {
		score = max(score, 3) // However long the site's name is.
	}
	switch s.level {
	case 0:
		score *= 0.7
	case 1:
		score += leastHeadlineScore
	}
	if score < leastHeadlineScore {
		return 0
	}
	isAway := s.isLink() && s.marks.jumps == 0
	isOfAnotherPage := likeness(text, title) < 1 && (isAway || around.has(dialog|footer))
	if isOfAnotherPage || l.isSiteName(i, text, title, around) {
		return 0
	}
	if s.level == 1 && !strings.Contains(title, text) {
		score += sharedWords(words, title)
	}
	score += l.proseAfter(i)

	const doubt = 0.6
	isAside := around.has(navigation|footer|dialog) || around.has(margin|related) && !around.has(main|article)
	mayBeSiteName := isInBanner(around) && text != title && strings.HasSuffix(title, text)
	for _, isDoubtful := range []bool{isAway, isAside, mayBeSiteName} {
		if isDoubtful {
			score *= doubt
		}
	}
	return score
}

func isInBanner(around role) bool {
	return around.has(header|navigation|footer|brand) && !around.has(main|article)
}

// isSiteName reports whether a block is a logo, links to the front page, or stands in the banner
// and is the short end of the title.
func (l *Layout) isSiteName(i int, text, title string, around role) bool {
	s := &l.spans[i]
	isLogo := l.boxes[s.box].role.has(brand) && !around.has(main|article)
	leadsHome := s.isLink() && s.marks.homes > 0
	if isLogo || leadsHome {
		return true
	}
	isSmallPart := 2*len(text) < len(title) && strings.Contains(title, text)
	return isInBanner(around) && isSmallPart && (around.has(brand) || strings.HasSuffix(title, text))
}

// likeness rates a text against the title, from 0 to 4. Most titles start with the page's name.
func likeness(text, title string) float64 {
	if text == "" || title == "" {
		return 0
	}
	part := float64(min(len(text), len(title))) / float64(max(len(text), len(title)))
	switch {
	case strings.HasPrefix(title, text), strings.Contains(text, title) && part > 0.5:
		return 2 + 2*part
	case strings.Contains(title, text):
		return 3.5 * part
	}
	return 0
}

// sharedWords returns the share of the words that the title has too.
func sharedWords(words []string, title string) float64 {
	title = " " + title + " "
	shared := 0
	for _, word := range words {
		if strings.Contains(title, " "+word+" ") {
			shared++
		}
	}
	return float64(shared) / float64(len(words)+1)
}

// proseAfter rates the prose in the few blocks after one, from 0 to 1.
func (l *Layout) proseAfter(i int) float64 {
	const (
		blocks = 7
		enough = 200 // bytes
	)
	prose := 0
	for at := i + 1; at <= i+blocks && at < len(l.spans); at++ {
		prose += l.prose(at)
	}
	return min(1, float64(prose)/enough)
}
