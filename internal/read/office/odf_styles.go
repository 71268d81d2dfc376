package office

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/read/zipped"
)

// odfStyles has what the styles of a file do to the meaning of its text.
type odfStyles struct {
	byName map[[2]string]odfStyle // by family and name; the default of a family has the name ""
	fonts  map[string]string      // the family of each
	lists  map[string]*odfListStyle
	years  map[string]yearPlace // by data style
}

// odfStyle holds attributes of a style and of its properties, by their local names.
type odfStyle map[string]string

var odfProperties = []string{
	"parent-style-name", "list-style-name", "data-style-name", "default-outline-level", "display", "visibility",
	"font-name", "font-family", "font-weight", "font-style", "text-line-through-style", "text-position",
}

// odfRole is kept among the properties. The names of built-in styles are the same in every language.
const odfRole = "role"

var odfRoles = map[string]*regexp.Regexp{
	roleCode:  regexp.MustCompile(`^(Preformatted_20_Text|Source_(20_)?(Text|Code)|Teletype|(HTML_20_)?(Code|Preformatted))$`),
	roleQuote: regexp.MustCompile(`^(Quotations|(Intense_20_)?Quote|Block_20_Text)$`),
	"title":   regexp.MustCompile(`^Title$`),
}

func newODFStyles() odfStyles {
	builtIn := map[[2]string]odfStyle{{"paragraph", "Title"}: {odfRole: "title"}} // A file may use it without defining it.
	return odfStyles{byName: builtIn, fonts: map[string]string{}, lists: map[string]*odfListStyle{}, years: map[string]yearPlace{}}
}

func (r *odfReader) readStyles(parent zipped.Element) {
	s := &r.styles
	for e := range parent.Find("font-face", "style", "default-style", "list-style", "outline-style", "date-style") {
		switch name := e.Get("name"); e.Name {
		case "font-face":
			s.fonts[name] = e.Get("font-family")
		case "list-style":
			s.lists[name] = readODFListStyle(e)
		case "outline-style":
			r.lists.outline.style = readODFListStyle(e)
			s.lists[name] = r.lists.outline.style
		case "date-style":
			s.years[name] = readYearPlace(e)
		default:
			s.byName[[2]string{e.Get("family"), name}] = readODFStyle(e)
		}
		r.kept += 2 * gatheredSize
		r.file.Fits(r.kept)
	}
}

func readODFStyle(e zipped.Element) odfStyle {
	style := odfStyle{}
	take := func(e zipped.Element) {
		for _, a := range e.Attributes {
			if slices.Contains(odfProperties, a.Name.Local) {
				style[a.Name.Local] = a.Value
			}
		}
	}
	take(e)
	for properties := range e.Content() {
		take(properties)
	}
	if font := cmp.Or(style["font-name"], style["font-family"]); font != "" {
		style["font-name"] = font
	}
	for role, names := range odfRoles {
		if names.MatchString(e.Get("name")) {
			style[odfRole] = role
		}
	}
	return style
}

// maxAncestors ends a circle of styles. Real ones have a handful.
const maxAncestors = 20

// lookup returns a property that a style has or inherits.
func (s *odfStyles) lookup(family, name, property string) (value string, isSet bool) {
	for i := 0; i < maxAncestors && name != "" && !isSet; i++ {
		style := s.byName[[2]string{family, name}]
		value, isSet = style[property]
		name = style["parent-style-name"]
	}
	return value, isSet
}

func (s *odfStyles) get(family, name, property string) string {
	value, _ := s.lookup(family, name, property)
	return value
}

// odfFormat is what the styles around some text make of it.
type odfFormat struct {
	look
	font     string
	isHidden bool
}

// apply returns a format as a style changes it. The weight and slant of a whole paragraph are no emphasis.
func (s *odfStyles) apply(f odfFormat, family, name string) odfFormat {
	set := func(flag *bool, property string, isOn func(string) bool) {
		if value := s.get(family, name, property); value != "" {
			*flag = isOn(value)
		}
	}
	set(&f.isHidden, "display", func(v string) bool { return v == "none" })
	set(&f.struck, "text-line-through-style", func(v string) bool { return v != "none" })
	set(&f.raised, "text-position", func(v string) bool { return shiftOf(v) >= minODFShift })
	set(&f.lowered, "text-position", func(v string) bool { return shiftOf(v) <= -minODFShift })
	if family == "text" {
		set(&f.bold, "font-weight", func(v string) bool { return v == "bold" || len(v) == 3 && v >= "600" })
		set(&f.italic, "font-style", func(v string) bool { return v != "normal" })
	}
	if font := s.get(family, name, "font-name"); font != "" {
		f.font = strings.Trim(cmp.Or(s.fonts[font], font), `'"`)
		usual := cmp.Or(s.get("paragraph", "Standard", "font-name"), s.byName[[2]string{"paragraph", ""}]["font-name"])
		f.monospace = monospaceFont.MatchString(f.font) && !monospaceFont.MatchString(usual) // unless the whole file is typewritten
	}
	f.monospace = f.monospace || s.get(family, name, odfRole) == roleCode
	return f
}

// minODFShift is the percentage of its height by which text must be moved to be a script. LibreOffice moves
// subscripts by 8% and more.
const minODFShift = 5

// shiftOf reads a position such as "super 58%" or "-33% 58%", as a percentage.
func shiftOf(position string) float64 {
	const usual = 33
	switch first, _, _ := strings.Cut(position, " "); first {
	case "super":
		return usual
	case "sub":
		return -usual
	default:
		shift, _ := strconv.ParseFloat(strings.TrimSuffix(first, "%"), 64) // A bad one moves nothing.
		return shift
	}
}
