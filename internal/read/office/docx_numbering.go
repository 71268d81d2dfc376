package office

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A file does not hold the numbers of its clauses: they are counted (ECMA-376 part 1, section 17.9). A paragraph
// names a list and a level. The list names a definition, which has a pattern for each level, such as "%1.%2".
// Lists of one definition share its count, unless one overrides a level's start, and so begins anew.

const listLevels = 9

// maxDefinitions bounds the styles, and the lists. Word itself stops at some thousands.
const maxDefinitions = 50_000

var errTooManyDefinitions = fmt.Errorf("it defines over %d styles or lists", maxDefinitions)

type wordLevel struct {
	start                int
	restartAfter         int // it starts anew after an item of a level above this one
	format, pattern      string
	style, font          string
	isLegal, isInvisible bool // A legal level writes all its numbers in digits.
}

// wordList is a list, or a definition.
type wordList struct {
	levels [listLevels]*wordLevel

	definition string      // of a list
	starts     map[int]int // of a list, by level, until they are used

	style    string // of a definition that only refers to a list style
	counts   [listLevels]int
	hasCount [listLevels]bool
}

type wordNumbering struct {
	lists, definitions map[string]*wordList
	styles             *wordStyles
}

func readWordNumbering(parts parts, name string, styles *wordStyles) (*wordNumbering, error) {
	n := &wordNumbering{lists: map[string]*wordList{}, definitions: map[string]*wordList{}, styles: styles}
	if parts[name] == nil {
		return n, nil
	}
	list, level, index := &wordList{starts: map[int]int{}}, &wordLevel{}, 0
	return n, parts.walk(name, func(token xml.Token, _ []string) error {
		e, _ := token.(xml.StartElement)
		switch value := shortValue(e, "val"); e.Name.Local {
		case "abstractNum":
			list = &wordList{starts: map[int]int{}}
			n.definitions[attribute(e, "abstractNumId")] = list
		case "num":
			list = &wordList{starts: map[int]int{}}
			n.lists[attribute(e, "numId")] = list
		case "abstractNumId":
			list.definition = value
		case "numStyleLink":
			list.style = value
		case "lvlOverride":
			index = levelIndex(attribute(e, "ilvl"))
		case "startOverride":
			list.starts[index] = numberOr(value, 0)
		case "lvl":
			index = levelIndex(attribute(e, "ilvl"))
			level = &wordLevel{restartAfter: index}
			list.levels[index] = level
		default:
			level.set(e, value)
		}
		if max(len(n.lists), len(n.definitions)) > maxDefinitions {
			return errTooManyDefinitions
		}
		return nil
	})
}

func levelIndex(text string) int { return min(max(numberOr(text, 0), 0), listLevels-1) }

func (l *wordLevel) set(e xml.StartElement, value string) {
	switch e.Name.Local {
	case "start":
		l.start = numberOr(value, 0)
	case "lvlRestart":
		l.restartAfter = numberOr(value, l.restartAfter)
	case "numFmt":
		l.format = value
	case "lvlText":
		l.pattern = value
	case "pStyle":
		l.style = value
	case "rFonts":
		l.font = shortValue(e, "ascii")
	case "isLgl":
		l.isLegal = !isOff(value)
	case "vanish":
		l.isInvisible = !isOff(value)
	}
}

// listMark is what stands before a paragraph.
type listMark struct {
	isListed bool
	isBlank  bool   // it shows nothing, as before the second paragraph of an item
	label    string // a number or a tick; a bullet has none
	depth    int    // from 0
}

var (
	placeholder = regexp.MustCompile(`%[1-9]`)
	ticks       = map[string]string{"☒": "[x]", "☑": "[x]"}
)

// next counts a paragraph, and returns its mark.
func (n *wordNumbering) next(direct, style wordProperties) listMark {
	p := direct.over(style)
	list := n.lists[p[propList]]
	if list == nil || n.definitions[list.definition] == nil {
		return listMark{isListed: p[propRole] == roleItem && p[propList] != "0", depth: levelIndex(p[propListDepth])}
	}
	definition := n.definitions[list.definition]
	if linked := n.lists[n.styles.of(definition.style)[propList]]; linked != nil {
		definition = cmp.Or(n.definitions[linked.definition], definition)
	}
	var levels [listLevels]*wordLevel
	for i := range levels {
		levels[i] = cmp.Or(list.levels[i], definition.levels[i], &wordLevel{format: "bullet", pattern: "•", restartAfter: i})
	}
	index := levelIndex(p[propListLevel])
	own := slices.IndexFunc(levels[:], func(l *wordLevel) bool { return l.style != "" && l.style == direct[propStyle] })
	if own >= 0 && direct[propListLevel] == "" {
		index = own
	}
	definition.count(index, levels, list.starts)

	level := levels[index]
	mark := listMark{isListed: true, depth: max(index, levelIndex(p[propListDepth]))}
	shown := placeholder.ReplaceAllStringFunc(level.pattern, func(name string) string {
		i := int(name[1] - '1')
		if format := levels[i].format; !level.isLegal || format == "decimalZero" {
			return wordNumeral(definition.counts[i], format)
		}
		return wordNumeral(definition.counts[i], "decimal")
	})
	switch mark.isBlank = level.isInvisible || strings.Trim(shown, " \uf020") == ""; {
	case mark.isBlank:
	case level.format != "bullet":
		mark.label = shown
	case shown == "☐":
		mark.label = "[ ]"
	default:
		mark.label = ticks[inFont(level.font, shown)]
	}
	return mark
}

// count advances a level of a definition. A level above it that has had no item counts as begun.
func (d *wordList) count(index int, levels [listLevels]*wordLevel, starts map[int]int) {
	for i, level := range levels {
		start, restarts := starts[i]
		switch {
		case i > index:
			d.hasCount[i] = d.hasCount[i] && index >= level.restartAfter
			continue
		case restarts && (i == index || !d.hasCount[i]):
			d.counts[i] = start
			delete(starts, i)
		case !d.hasCount[i]:
			d.counts[i] = level.start
		case i == index:
			d.counts[i]++
		}
		d.hasCount[i] = true
	}
}
