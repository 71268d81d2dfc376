package markdown

import (
	"fmt"
	"regexp"
	"strings"
)

// place is where a line of text stands, which decides what in it could be taken for markup.
type place int

const (
	inParagraph place = iota
	inHeading
	inCell
)

var (
	entityEnd  = regexp.MustCompile(`^&#?\w*(;|$)`)
	entity     = regexp.MustCompile(`&(#?\w+;)`)
	itemNumber = regexp.MustCompile(`^\d*[.)]( |$)`)
)

// escape puts a backslash before each character that could be markup, and before few others.
// AtStart says that the text opens a line, and touches that more follows without a space.
func escape(text string, where place, atStart, touches bool) string {
	const longestEntity = 40
	afterNumber := -1
	if atStart && where == inParagraph {
		afterNumber = strings.IndexAny(itemNumber.FindString(text), ".)")
	}
	var out strings.Builder
	for i := range len(text) {
		c := text[i]
		var isMarkup bool
		switch c {
		case '\\', '`', '*', '[', ']', '<', '~':
			isMarkup = true
		case '_':
			isMarkup = i == 0 || i == len(text)-1 || !isAlphanumeric(text[i-1]) || !isAlphanumeric(text[i+1])
		case '&':
			isMarkup = entityEnd.MatchString(text[i:min(len(text), i+longestEntity)])
		case '!':
			isMarkup = i == len(text)-1 && touches // It would make an image of a link.
		case '|':
			isMarkup = where == inCell || atStart && i == 0
		case '#':
			isMarkup = where == inHeading && strings.Trim(text[i:min(len(text), i+2)], "#") == "" || atStart && i == 0
		case '>', '-', '+', '=', ':':
			isMarkup = where == inParagraph && atStart && i == 0
		}
		if isMarkup || i == afterNumber {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

func codeSpan(code string, where place) string {
	if where == inCell {
		code = strings.ReplaceAll(code, "|", `\|`)
	}
	ticks := strings.Repeat("`", mostBackticks(code)+1)
	if len(ticks) > 1 {
		code = " " + code + " "
	}
	return ticks + code + ticks
}

// destination spells a URL so that nothing in it ends the link or the cell, or is read as an entity.
func destination(url string) string {
	var out strings.Builder
	for i := range len(url) {
		if c := url[i]; c <= ' ' || c == 0x7f || strings.IndexByte("()<>\\|`\"", c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return entity.ReplaceAllString(out.String(), "&amp;$1")
}
