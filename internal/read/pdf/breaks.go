package pdf

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/document"
)

// A line goes on with the one before if it is in the same type, follows closely, and the one before was full.

// takes reports whether a line goes on with a block.
func (b *block) takes(l *placedLine, leading float64) bool {
	last := b.last()
	isBelow := last.column == l.column
	step := l.y - last.y
	reach := max(cmp.Or(1.18*leading, 1.6*l.size), 1.35*max(l.size, last.size))
	if goesOn(l.text) && !endsSentence(last.text) && !l.isCode() { // A power or a formula pushes lines apart.
		reach += l.size / 4
	}
	isTight := step > 0 && step <= reach
	hasRoles := isBelow && last.role != nil && l.role != nil && l.role != artifact
	isHeading := l.role != nil && l.role.heading > 0
	switch {
	case b.table != nil || last.isAside != l.isAside || last.isField || l.isField || isContentsLine(last.text):
		return false
	case b.kind == document.Code && l.isCode(): // A listing may have two empty lines.
		return sameSize(last.size, l.size) && (!isBelow || step > 0 && step < 3.8*l.size)
	case b.kind == document.Code: // A paragraph may begin with a long name.
		return len(b.lines) == 1 && isBelow && isTight && last.isFull(l) && near(last.left, l.left, 1)
	case hasRoles && last.role != l.role, !isBelow && isHeading, isBelow && !isTight:
		return false
	case hasRoles && isHeading:
		return true
	case last.changesType(l), b.isItemNew(l):
		return false
	}
	return (last.isFull(l) || isBelow && b.isShaped(l)) && !b.isIndentNew(l)
}

// changesType reports whether the next line's type sets it apart. A name in bold or fixed-width type may fill a line too.
func (l *placedLine) changesType(next *placedLine) bool {
	isBelow := l.column == next.column
	switch {
	case !sameSize(l.size, next.size):
		return !isBelow || !near(l.size, next.size, 0.15*next.size) || l.isBold != next.isBold || !l.isCode() && !next.isCode() && !goesOn(next.text)
	case next.isCode():
		return !isBelow || endsSentence(l.text) && !near(l.left, next.left, 1)
	case l.isBold == next.isBold || goesOn(next.text):
		return false
	}
	return next.isBold && endsSentence(l.text) || l.isBold && l.right < l.end-next.size
}

// isItemNew reports whether a line starts an item. A number or dash may also come first in the middle of a sentence.
func (b *block) isItemNew(l *placedLine) bool {
	label, _ := cutLabel(l.text)
	isSure := len(label) > 0 && label[0] >= utf8.RuneSelf && label != "–"
	followsItem := b.kind == document.ListItem && l.indent() < b.lines[0].indent()+l.size/2
	return label != "" && (isSure || followsItem || endsSentence(b.last().text))
}

// isFull reports whether a line ends because the next word did not fit. Mid-sentence, that is believed more readily.
func (l *placedLine) isFull(next *placedLine) bool {
	word, _, _ := strings.Cut(next.text, " ")
	if isUnspaced(firstRune(word)) {
		word = word[:min(len(word), len("字字"))]
	}
	room := l.end - l.right - next.width()*float64(len(word)+1)/float64(len(next.text))
	width := l.end - l.start
	switch head, hasHyphen := cutHyphen(l.text); {
	case hasHyphen && lastWord(head) != "":
		return true
	case l.width() < proseWidth*l.size && !goesOn(next.text) && !isUnspaced(lastRune(l.text)):
		return false
	case goesOn(next.text) && !endsSentence(l.text):
		return room < 0.4*width || l.width() > 2*proseWidth*l.size
	case l.isJustified:
		return l.end-l.right < l.size || room < 0 && !endsSentence(l.text)
	case endsSentence(l.text):
		return room < 0.1*width
	}
	return room < 0.2*width
}

// isShaped reports whether a block has edges of its own: it is justified in less than the column, or a centred title.
func (b *block) isShaped(l *placedLine) bool {
	last := b.last()
	isNarrow := near(last.right, l.right, 0.3) || len(b.lines) > 1 && near(last.right, b.lines[len(b.lines)-2].right, 0.3)
	isTitle := last.isBold && l.isBold && near(last.centre(), l.centre(), 1) && !near(last.left, l.left, 1)
	return (isNarrow || isTitle) && last.width() > proseWidth*l.size
}

// isIndentNew reports whether a line starts a paragraph by where it begins.
func (b *block) isIndentNew(l *placedLine) bool {
	last := b.last()
	shift := l.left - last.left
	if last.column != l.column {
		shift = l.indent() - last.indent()
		if near(l.left, last.left, 1) || near(l.end-l.left, last.end-last.left, 1) {
			return false
		}
	}
	switch {
	case math.Abs(shift) < 0.6*l.size, goesOn(l.text) && !endsSentence(last.text):
		return false
	case len(b.lines) == 1 && b.kind == document.ListItem:
		return shift < 0
	case len(b.lines) == 1: // A first line may be indented, or hang.
		return shift > 0 && endsSentence(last.text) || math.Abs(shift) > 6*l.size && !near(last.centre(), l.centre(), 1)
	}
	return endsSentence(last.text) || !near(last.centre(), l.centre(), 1) && last.column == l.column
}
