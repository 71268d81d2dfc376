package office

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A number format (ECMA-376 part 1, section 18.8.31) has up to four sections, parted by semicolons: for positive
// numbers, negative ones, zero, and text. Conditions may take the place of the first two meanings:
//
//	[>=1000000]0.0,,"M";[>=1000]0.0,"K";0   shows 1500 as 1.5K

// Excel itself stops at about 250 formats, of 255 characters. Numbers in further ones are shown plain.
const (
	maxFormats    = 5000
	maxFormatSize = 1024
)

// numberFormat is the general format if it has no sections.
type numberFormat struct {
	sections []formatSection // for numbers
	text     *formatSection
	isLocal  bool // a date or time whose form only the reader's country decides
}

type formatSection struct {
	comparison string
	bound      float64

	pieces    formatPieces
	scale     int // the power of ten by which the number is multiplied
	isGrouped bool

	date     string // the section, if it is for a date or time
	decimals int    // of its seconds
}

var (
	formatToken     = regexp.MustCompile(`(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|e[+-]|y+|b+|,+|.`)
	formatCondition = regexp.MustCompile(`^\[([<>=]{1,2})\s*([-+.\deE]+)\s*\]$`)
	dateToken       = regexp.MustCompile(`(?i)^(y+|b+|[mdhsega]|\[(h+|m+|s+)\])$`)
)

func parseNumberFormat(code string) (f numberFormat) {
	if len(code) > maxFormatSize || code == "" || strings.EqualFold(code, "general") {
		return f
	}
	tokens := formatToken.FindAllString(code, -1)
	for isLast := false; !isLast; {
		end := slices.Index(tokens, ";")
		if isLast = end < 0; isLast {
			end = len(tokens)
		}
		section := parseSection(tokens[:end])
		if len(f.sections) == 3 || isLast && slices.Contains(tokens, "@") {
			f.text = &section
			break
		}
		f.sections, tokens = append(f.sections, section), tokens[min(end+1, len(tokens)):]
	}
	return f
}

func parseSection(tokens []string) (s formatSection) {
	isPlace := func(i int) bool {
		return i >= 0 && i < len(tokens) && slices.Contains([]string{"0", "#", "?"}, tokens[i])
	}
	for i, token := range tokens {
		piece := formatPiece{text: token}
		switch condition := formatCondition.FindStringSubmatch(token); {
		case condition != nil:
			s.comparison, piece.text = condition[1], ""
			s.bound, _ = strconv.ParseFloat(condition[2], 64) // A bad one is 0.
		case isPlace(i):
			piece.kind = digitPiece
		case token == "." && s.pieces.index(pointPiece) < 0 && (isPlace(i+1) || s.pieces.index(digitPiece) >= 0):
			piece.kind = pointPiece
		case token == "/" && isPlace(i-1):
			piece.kind = slashPiece
		case token == "@", strings.EqualFold(token, "general"):
			piece = formatPiece{kind: generalPiece}
		case strings.EqualFold(token, "e+"), strings.EqualFold(token, "e-"):
			piece.kind = exponentPiece
		case token == "%":
			s.scale += 2
		case token[0] == ',' && isPlace(i-1) && isPlace(i+1):
			s.isGrouped, piece.text = true, ""
		case token[0] == ',' && isPlace(i-1):
			s.scale, piece.text = s.scale-3*len(token), ""
		case strings.HasPrefix(token, "[$"): // a currency, and a language
			piece.text, _, _ = strings.Cut(strings.Trim(token, "[]")[1:], "-")
		case token[0] == '"':
			piece.text = strings.Trim(token, `"`)
		case token[0] == '\\':
			piece.text = token[1:]
		case token[0] == '_', token[0] == '*', token[0] == '[': // padding, a colour
			piece.text = ""
		}
		s.pieces = append(s.pieces, piece)
	}
	whole, fraction := s.pieces.cutAtPoint()
	if whole.index(digitPiece) < 0 && s.pieces.index(generalPiece) < 0 && slices.ContainsFunc(tokens, dateToken.MatchString) {
		s.date, s.decimals = dateCode(tokens), len(fraction.places())
	}
	return s
}

var (
	generalSection = parseSection([]string{"General"})
	localTime      = formatSection{date: "hh:mm:ss"}
	localDate      = formatSection{date: isoDate}
	localMoment    = formatSection{date: isoDate + " hh:mm:ss"}
)

// sectionFor returns the section that shows a number, and whether it stands for the sign too.
func (f numberFormat) sectionFor(n float64) (section formatSection, hasSign bool) {
	switch {
	case f.isLocal && n < 1:
		return localTime, false
	case f.isLocal && n == float64(int64(n)):
		return localDate, false
	case f.isLocal:
		return localMoment, false
	}
	for i, s := range f.sections {
		isLast := i == len(f.sections)-1
		switch {
		case s.comparison != "":
		case i == 0 && len(f.sections) == 2:
			s.comparison = ">="
		case i == 0 && !isLast:
			s.comparison = ">"
		case i == 1 && (!isLast || f.sections[0].comparison == ""):
			s.comparison = "<"
		default: // It takes all the rest, which are all negative after a first such as [>=0].
			first := f.sections[0]
			return s, i == 1 && first.comparison[0] == '>' && first.bound <= 0
		}
		if s.admits(n) {
			return s, s.comparison[0] == '<' && !s.admits(0) && s.comparison != "<>" || s.comparison == "=" && s.bound < 0
		}
	}
	return generalSection, false
}

func (s formatSection) admits(n float64) bool {
	return n < s.bound && strings.Contains(s.comparison, "<") || n > s.bound && strings.Contains(s.comparison, ">") ||
		n == s.bound && strings.Contains(s.comparison, "=")
}

// showText returns a text as the format shows it, which may be not at all.
func (f numberFormat) showText(text richText) richText {
	if f.text == nil || text.plain == "" && text.runs == nil {
		return text
	}
	p := f.text.pieces
	i := p.index(generalPiece)
	if i < 0 {
		return richText{plain: p.fill("", false)}
	}
	if text.runs == nil {
		text.plain = p[:i].fill("", false) + text.plain + p[i+1:].fill("", false)
	}
	return text
}
