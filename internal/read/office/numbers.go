package office

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// maxRemembered bounds the formatted dates that are kept. One takes excelize some 70 µs, and
// a column repeats its dates.
const maxRemembered = 100_000

const secondsADay = 86400

// codedDate is a number of days with its format.
type codedDate struct {
	days float64
	code string
}

// The one cell in which dates are formatted.
const scratchSheet, scratchCell = "Sheet1", "A1"

// numberFormats shows numbers as their cells do: as dates, percentages, prices. Dates are left to excelize, which
// knows the months and eras of each language. It formats only what is in a workbook, so each passes through a cell
// of an empty one. Other numbers are not, since it ignores conditions and gets fractions wrong.
type numberFormats struct {
	from1904 bool
	scratch  *excelize.File
	styles   map[string]int // the style in scratch for each code used so far
	shown    map[codedDate]string
}

func newNumberFormats(from1904 bool) (*numberFormats, error) {
	n := &numberFormats{from1904: from1904, scratch: excelize.NewFile(), styles: map[string]int{}, shown: map[codedDate]string{}}
	return n, n.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904})
}

func (n *numberFormats) close() { _ = n.scratch.Close() } // It has no files to remove.

// show returns a stored number in a format.
func (n *numberFormats) show(stored string, format numberFormat) string {
	const lastDay = 2958465 // of the year 9999
	number, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		return stored
	}
	var text string
	section, hasSign := format.sectionFor(number)
	switch {
	case section.date == "":
		text = section.digits(math.Abs(number))
	case number >= lastDay+1, number < 0 && strings.ContainsAny(section.date, "ydD"): // Excel shows ####.
		text = general(math.Abs(number))
	default:
		text = n.date(math.Abs(number), section)
	}
	if number < 0 && !hasSign && strings.ContainsAny(text, "123456789") {
		return "-" + text
	}
	return text
}

// showDate returns a date that is stored as in ISO 8601 in a format.
func (n *numberFormats) showDate(stored string, format numberFormat) string {
	const daysTo1970, daysTo1904, march1900 = 25569, 1462, 61 // Before that, Excel's calendar is not the real one.
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly} {
		if at, err := time.Parse(layout, strings.TrimSuffix(stored, "Z")); err == nil && len(format.sections) > 0 {
			days := daysTo1970 + float64(at.UnixMilli())/1000/secondsADay
			if n.from1904 {
				days -= daysTo1904
			}
			if days >= march1900 {
				return n.show(strconv.FormatFloat(days, 'f', -1, 64), format)
			}
		}
	}
	return stored
}

// partOfSecond keeps the place of the decimals of a time, at which excelize would round the seconds too.
const partOfSecond = "\ue000"

// dateCode returns a section for excelize. Each year has four digits.
func dateCode(tokens []string) string {
	var code strings.Builder
	for i, token := range tokens {
		switch {
		case strings.ContainsAny(token[:1], "yYbB"):
			code.WriteString("yyyy")
		case token == "0" && i > 0 && tokens[i-1] == ".":
			code.WriteString(`"` + partOfSecond + `"`)
		case token == "0", token[0] == '_', token[0] == '*':
		case token[0] != '[', strings.HasPrefix(token, "[$"), dateToken.MatchString(token):
			code.WriteString(token)
		}
	}
	if thai.MatchString(code.String()) { // excelize shortens Thai months wrongly, March to January.
		return shortMonth.ReplaceAllString(code.String(), "mmmm")
	}
	return code.String()
}

var (
	thai       = regexp.MustCompile(`(?i)\[\$-(\w*41E|th-TH[^\]]*)\]`)
	shortMonth = regexp.MustCompile(`(?i)\bmmm\b`)
)

func (n *numberFormats) date(days float64, section formatSection) string {
	unit := math.Pow10(min(section.decimals, 3))
	units := math.Round(days * secondsADay * unit)
	key := codedDate{days: math.Floor(units/unit) / secondsADay, code: section.date}
	text, known := n.shown[key]
	if !known {
		if len(n.shown) == maxRemembered {
			clear(n.shown)
		}
		text = n.throughScratch(key)
		n.shown[key] = text
	}
	if section.decimals == 0 {
		return text
	}
	return strings.ReplaceAll(text, partOfSecond, fmt.Sprintf("%0*.0f", min(section.decimals, 3), math.Mod(units, unit)))
}

func (n *numberFormats) throughScratch(key codedDate) string {
	style, known := n.styles[key.code]
	if !known {
		style, _ = n.scratch.NewStyle(&excelize.Style{CustomNumFmt: &key.code}) // A bad one is the general format.
		n.styles[key.code] = style
	}
	setErr := errors.Join(
		n.scratch.SetCellFloat(scratchSheet, scratchCell, key.days, -1, 64),
		n.scratch.SetCellStyle(scratchSheet, scratchCell, scratchCell, style),
	)
	text, err := n.scratch.GetCellValue(scratchSheet, scratchCell)
	if setErr != nil || err != nil {
		return general(key.days)
	}
	return text
}
