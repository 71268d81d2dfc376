package office

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/zipped"
)

// odfLevel says how the items of one level are numbered. Those of the zero value have bullets.
type odfLevel struct {
	isNumbered bool
	format     string // its first numeral: "1", "a", "I"; with "" there is none
	pattern    string // of the label, such as "%1%.%2%)"
	start      int
	repeats    bool // letters go on with "aa", "bb"
}

type odfListStyle [listDepths]odfLevel

// longestPattern bounds a label, in bytes.
const longestPattern = 200

func readODFListStyle(parent zipped.Element) *odfListStyle {
	var style odfListStyle
	for e := range parent.Find("list-level-style-number", "outline-level-style") {
		level := min(repeats(e, "level"), listDepths)
		pattern := "%" + strconv.Itoa(level) + "%"
		for outer := level - 1; outer > max(level-e.Number("display-levels", 1), 0); outer-- {
			pattern = "%" + strconv.Itoa(outer) + "%." + pattern
		}
		pattern = cmp.Or(e.Get("num-list-format"), e.Get("num-prefix")+pattern+e.Get("num-suffix"))
		style[level-1] = odfLevel{
			isNumbered: true, format: e.Get("num-format"), pattern: pattern[:min(len(pattern), longestPattern)],
			start: e.Number("start-value", 1), repeats: e.Is("num-letter-sync"),
		}
	}
	return &style
}

// odfNumerals gives Word's names to the formats that [document.Numeral] lacks.
var odfNumerals = map[string]string{
	"01, 02, 03, ...": "decimalZero", "①, ②, ③, ...": "decimalEnclosedCircle", "一, 二, 三, ...": "chineseCounting",
	"甲, 乙, 丙, ...": "ideographTraditional", "ア, イ, ウ, ...": "aiueoFullWidth", "가, 나, 다, ...": "ganada",
	"а, б, .., аа, аб, ... (ru)": "russianLower", "А, Б, .., Аа, Аб, ... (ru)": "russianUpper",
}

func (l odfLevel) numeral(number int) string {
	switch {
	case l.format == "":
		return ""
	case l.repeats && l.format == "a":
		return wordNumeral(number, "lowerLetter")
	case l.repeats && l.format == "A":
		return wordNumeral(number, "upperLetter")
	case odfNumerals[l.format] != "":
		return wordNumeral(number, odfNumerals[l.format])
	}
	return document.Numeral(number, l.format)
}

// odfCounter numbers a list, and those that continue it.
type odfCounter struct {
	style   *odfListStyle // only of the outline
	numbers [listDepths]int
	begun   int // how many levels have a number
}

// advance counts an item. Outer levels that have had none count as if they had.
func (c *odfCounter) advance(style *odfListStyle, depth int) {
	if depth < c.begun {
		c.numbers[depth]++
	}
	for level := c.begun; level <= depth; level++ {
		c.numbers[level] = style[level].start
	}
	c.begun = depth + 1
}

var odfPlaceholder = regexp.MustCompile(`%(10|[1-9])%`)

func (c *odfCounter) label(style *odfListStyle, depth int) string {
	return document.Clean(odfPlaceholder.ReplaceAllStringFunc(style[depth].pattern, func(placeholder string) string {
		level, _ := strconv.Atoi(placeholder[1 : len(placeholder)-1]) // The pattern admits only digits.
		return style[level-1].numeral(c.numbers[level-1])
	}))
}

// odfLists has the counters that a later list may go on with.
type odfLists struct {
	outline odfCounter // of the headings
	byKey   map[[2]string]*odfCounter
}

// counterOf returns the counter of an outermost list.
func (r *odfReader) counterOf(list zipped.Element) *odfCounter {
	l := &r.lists
	if l.byKey == nil {
		l.byKey = map[[2]string]*odfCounter{}
	}
	ofStyle, ofID := [2]string{"style", list.Get("style-name")}, [2]string{"id", cmp.Or(list.Get("list-id"), list.Get("id"))}
	var counter *odfCounter
	switch {
	case list.Get("continue-list") != "":
		counter = l.byKey[[2]string{"id", list.Get("continue-list")}]
	case list.Get("list-id") != "":
		counter = l.byKey[ofID]
	case list.Is("continue-numbering"):
		counter = l.byKey[ofStyle]
	}
	if style := r.styles.lists[list.Get("style-name")]; style != nil && style == l.outline.style {
		counter = &l.outline
	}
	counter = cmp.Or(counter, &odfCounter{})
	before := len(l.byKey)
	l.byKey[ofStyle], l.byKey[ofID] = counter, counter
	r.kept += (len(l.byKey) - before) * gatheredSize
	return counter
}

// odfItem is an open item. Its first paragraph has the label.
type odfItem struct {
	counter  *odfCounter
	style    string
	depth    int
	restart  int // the number that it is given, or noRestart
	isMarked bool
}

const noRestart = -1

func (r *odfReader) list(list zipped.Element, at odfPlace) {
	inherited := odfItem{}
	if at.item == nil {
		inherited.counter = r.counterOf(list)
	} else {
		at.item.isMarked = true
		inherited = odfItem{counter: at.item.counter, style: at.item.style, depth: min(at.item.depth+1, listDepths-1)}
	}
	for e := range list.Find("list-item", "list-header") {
		item := inherited
		item.style = cmp.Or(e.Get("style-override"), list.Get("style-name"), inherited.style)
		item.restart, item.isMarked = e.Number("start-value", noRestart), e.Name == "list-header"
		at.item = &item
		r.blocks(e, at)
	}
}

func (r *odfReader) numberedParagraph(e zipped.Element, at odfPlace) {
	at.item = &odfItem{
		counter: r.counterOf(e), style: e.Get("style-name"),
		depth: min(repeats(e, "level"), listDepths) - 1, restart: e.Number("start-value", noRestart),
	}
	r.blocks(e, at)
}

// markOf counts a paragraph or heading, and returns what stands before it.
func (r *odfReader) markOf(p zipped.Element, at odfPlace, outline int) listMark {
	listStyle, hasOwn := r.styles.lookup("paragraph", p.Get("style-name"), "list-style-name")
	item, style := at.item, r.lists.outline.style
	switch {
	case item != nil:
		style = cmp.Or(r.styles.lists[cmp.Or(item.style, listStyle)], &odfListStyle{})
	case at.counts != nil:
		*at.counts = slideCounts{}
		return listMark{}
	case p.Name != "h" || style == nil || p.Is("is-list-header") || hasOwn && r.styles.lists[listStyle] != style:
		return listMark{}
	default:
		item = &odfItem{counter: &r.lists.outline, depth: outline, restart: noRestart}
		if p.Is("restart-numbering") {
			item.restart = p.Number("start-value", style[outline].start)
		}
	}
	if item.isMarked {
		return listMark{isListed: true, isBlank: true, depth: item.depth}
	}
	item.isMarked = true
	level := style[item.depth]
	item.counter.advance(style, item.depth)
	if at.counts != nil { // On a slide, the numbers follow the paragraphs and not the lists around them.
		item.counter.numbers[item.depth] = level.start + at.counts.next(item.depth, fmt.Sprint(level))
	}
	if item.restart != noRestart {
		item.counter.numbers[item.depth] = item.restart
		if at.counts != nil {
			at.counts[item.depth].count = item.restart - level.start + 1
		}
	}
	label := item.counter.label(style, item.depth)
	return listMark{isListed: at.item != nil, isBlank: level.isNumbered && label == "", label: label, depth: item.depth}
}
