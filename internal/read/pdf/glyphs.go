package pdf

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/thresh/thresh/textproc"
)

// glyph is one shape on a page. Its box is as wide as its advance.
type glyph struct {
	box
	setting
	text       string // several letters for a ligature
	first      rune
	afterSpace bool
}

// setting is what the glyphs of one text object share.
type setting struct {
	x, y, size float64 // y is the baseline
	turns      int     // quarters anticlockwise
	font       *font
	role       *role
}

// font is what is known of a typeface, over all pages.
type font struct {
	isBold            bool
	narrowest, widest float64 // of its letters from a to z, in ems
	hasThinLetter     bool
}

var boldName = regexp.MustCompile(`(?i)bold|black|heavy|demi|-medi(ital)?$|(cm|sf)(ss)?[bs]x|cmb\d|-bd`)

// isFixed reports whether all letters are equally wide. Many fonts lack the flag that would say so.
func (f *font) isFixed() bool {
	return f.hasThinLetter && f.narrowest > 0.45 && f.widest-f.narrowest < 0.12
}

func (f *font) measure(g *glyph) {
	if 'a' <= g.first && g.first <= 'z' && len(g.text) == 1 {
		width := g.width() / g.size
		if f.widest == 0 {
			f.narrowest = width
		}
		f.narrowest, f.widest = min(f.narrowest, width), max(f.widest, width)
		f.hasThinLetter = f.hasThinLetter || strings.ContainsRune("ijlt", g.first)
	}
}

// glyphs returns those of a page in the order in which they are drawn, but for right-to-left text.
func (f *file) glyphs(page uint64) []glyph {
	text := f.call("FPDFText_LoadPage", page)
	defer f.call("FPDFText_ClosePage", text)
	roles, fonts := f.roles(page), map[uint64]*font{}
	var glyphs []glyph
	var g glyph
	var lastObject uint64
	for i, count := uint64(0), f.count("FPDFText_CountChars", text); i < count && f.fault == nil; i++ {
		r := rune(f.call("FPDFText_GetUnicode", text, i))
		if utf16.IsSurrogate(r) {
			if r = utf16.DecodeRune(r, rune(f.call("FPDFText_GetUnicode", text, i+1))); r != unicode.ReplacementChar {
				i++
			}
		}
		switch {
		case r == 2 || r == 0xfffe: // PDFium's marks for a hyphen at a line's end
			r = '-'
		case r == '\r' || r == '\n': // PDFium's guesses, which also part a power from its base
			continue
		case unicode.IsSpace(r):
			g.afterSpace = true
			continue
		case unicode.IsControl(r):
			continue
		}
		f.call("FPDFText_GetLooseCharBox", text, i, f.out)
		b := f.rect()
		// A glyph that touches the last one, and is just as high, is set like it. That saves a call for most.
		object := lastObject
		if g.afterSpace || b.top != g.top || b.bottom != g.bottom || !near(b.left, g.right, g.size/10) {
			object = f.call("FPDFText_GetTextObject", text, i)
		}
		if len(glyphs) > 0 && object == lastObject && b == g.box && !g.afterSpace && len(g.text) < maxLigature {
			g.text += string(r)
			glyphs[len(glyphs)-1].text = g.text
			continue
		}
		if object != lastObject || len(glyphs) == 0 {
			g.setting = f.setting(text, i, b)
			g.font, g.role, lastObject = f.fontOf(object, fonts), f.roleOf(object, roles), object
		}
		g.box, g.text, g.first = b, string(r), r
		glyphs = append(glyphs, g)
		g.afterSpace = false
	}
	return glyphs
}

// maxLigature bounds the bytes of one glyph's text.
const maxLigature = 64

func (f *file) setting(text, i uint64, b box) setting {
	f.call("FPDFText_GetFontSize", text, i)
	size := finite(math.Float64frombits(f.stack[0]))
	f.call("FPDFText_GetMatrix", text, i, f.out)
	angle := math.Atan2(size*f.float(1), size*f.float(0))
	s := setting{size: math.Abs(size) * math.Hypot(f.float(2), f.float(3)), turns: int(math.Round(angle/(math.Pi/2))+4) % 4}
	if height := b.turned(s.turns).height(); height > 4*s.size { // A Type 3 font has a scale of its own (9.6.5).
		s.size = height
	}
	s.size = max(math.Round(s.size*10)/10, 0.1)
	f.call("FPDFText_GetCharOrigin", text, i, f.out, f.out+8)
	s.x, s.y = f.double(0), -f.double(1)
	return s
}

// fontOf returns a text object's font. A handle stands for one font only while its page is open.
func (f *file) fontOf(object uint64, byHandle map[uint64]*font) *font {
	handle := f.call("FPDFTextObj_GetFont", object)
	if byHandle[handle] == nil {
		name := strings.TrimRight(string(f.bytes("FPDFFont_GetBaseFontName", handle)), "\x00")
		if f.fonts[name] == nil || name == "" {
			f.fonts[name] = &font{isBold: boldName.MatchString(name)}
		}
		byHandle[handle] = f.fonts[name]
	}
	return byHandle[handle]
}

// turnUpright turns each glyph so that its line runs from left to right, and returns the turns of most of them.
func turnUpright(glyphs []glyph) int {
	const downwards = 3
	isVertical := isWrittenDownwards(glyphs)
	turns := tally[int]{}
	for i := range glyphs {
		g := &glyphs[i]
		around := glyphs[max(i-2, 0):min(i+3, len(glyphs))]
		isNeighbour := func(o glyph) bool { return isUnspaced(o.first) && near(o.x, g.x, g.size) }
		if isVertical && g.turns%downwards == 0 && slices.ContainsFunc(around, isNeighbour) {
			middle := (g.top + g.bottom) / 2
			if g.turns == 0 {
				g.top, g.bottom = middle-g.size/2, middle+g.size/2
			}
			g.turns, g.x = downwards, g.centre()
		}
		g.box, g.y = g.turned(g.turns), box{g.x, g.y, g.x, g.y}.turned(g.turns).top
		g.font.measure(g)
		turns[g.turns]++
	}
	return turns.commonest()
}

// isWrittenDownwards reports whether most Chinese and Japanese characters stand upright below the one before.
func isWrittenDownwards(glyphs []glyph) bool {
	votes := 0
	for i := 1; i < len(glyphs); i++ {
		switch g, last := &glyphs[i], &glyphs[i-1]; {
		case g.turns != 0 || !textproc.IsUnspaced(g.first):
		case near(g.centre(), last.centre(), g.size/4) && g.top > last.top:
			votes++
		default:
			votes--
		}
	}
	return votes > 0
}
