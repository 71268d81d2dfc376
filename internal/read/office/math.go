package office

import (
	"cmp"
	"encoding/xml"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Office Math (ECMA-376 part 1, section 22.1) nests layouts, each with its properties and named arguments:
//
//	<f> <num>a+1</num> <den>2</den> </f>   is written   (a+1)/2

// maxMathDepth bounds how often an equation's text is copied, which is once for each level.
const maxMathDepth = 100

// equation spells an <oMath> element on one line. The zero value is ready to use.
type equation struct {
	whole term
	open  []mathElement // layouts and arguments
}

// term is a part of an equation as text.
type term struct {
	text    []byte
	isLoose bool // what follows would seem to be part of it, as after 1/2
	isGroup bool // it is one pair of brackets
}

type mathElement struct {
	name       string
	term       // of an argument
	arguments  map[string][]term
	properties map[string]string
}

var (
	mathArguments  = []string{"e", "num", "den", "sub", "sup", "deg", "lim", "fName"}
	mathLayouts    = []string{"f", "sSup", "sSub", "sSubSup", "sPre", "rad", "d", "nary", "func", "limLow", "limUpp", "acc", "bar", "m", "mr", "eqArr", "phant", "box", "borderBox", "groupChr"}
	mathProperties = []string{"chr", "begChr", "sepChr", "endChr", "type", "pos", "show"}
)

// visit takes each token inside the element.
func (q *equation) visit(token xml.Token, open []string) error {
	name := innermost(open)
	nests := slices.Contains(mathArguments, name) || slices.Contains(mathLayouts, name)
	switch t := token.(type) {
	case xml.CharData:
		if name == "t" {
			q.write(string(t))
		}
	case xml.StartElement:
		if nests {
			q.open = append(q.open, mathElement{name: name, arguments: map[string][]term{}, properties: map[string]string{}})
		} else if len(q.open) > 0 && slices.Contains(mathProperties, name) {
			q.open[len(q.open)-1].properties[name] = attribute(t, "val")
		}
	case xml.EndElement:
		if nests && len(q.open) > 0 {
			q.close()
		}
	}
	if len(q.open) > maxMathDepth {
		return errors.New("an equation is nested too deeply")
	}
	return nil
}

// String returns the equation so far.
func (q *equation) String() string { return q.whole.String() }

func (q *equation) write(text string) {
	if slices.ContainsFunc(q.open, func(e mathElement) bool { return e.name == "eqArr" }) {
		text = strings.ReplaceAll(text, "&", "") // It marks where the lines align.
	}
	q.innermost().add(term{text: []byte(text)}, false)
}

func (q *equation) innermost() *term {
	if len(q.open) == 0 {
		return &q.whole
	}
	return &q.open[len(q.open)-1].term
}

func (q *equation) close() {
	e := q.open[len(q.open)-1]
	q.open = q.open[:len(q.open)-1]
	if !slices.Contains(mathArguments, e.name) {
		e.term = e.layOut()
	}
	if len(q.open) > 0 && slices.Contains(mathLayouts, q.open[len(q.open)-1].name) {
		arguments := q.open[len(q.open)-1].arguments
		arguments[e.name] = append(arguments[e.name], e.term)
		return
	}
	q.innermost().add(e.term, e.name == "f" || e.name == "func")
}

// add appends a term, with a space where two would run together: 1 3/4, x^2 y.
func (t *term) add(next term, standsApart bool) {
	if len(next.text) == 0 {
		return
	}
	last, _ := utf8.DecodeLastRune(t.text)
	first, _ := utf8.DecodeRune(next.text)
	if t.isLoose && (isWordRune(first) || first == '(') || standsApart && isWordRune(last) {
		t.text = append(t.text, ' ')
	}
	t.isGroup, t.isLoose = next.isGroup && len(t.text) == 0, next.isLoose
	t.text = append(t.text, next.text...)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (t term) String() string { return strings.TrimSpace(string(t.text)) }

var singleSign = regexp.MustCompile(`^(\d+([.,]\d+)?|.\pM*)$`)

// operand returns the term after a sign, in brackets if it has several parts. An empty one has no sign.
func (t term) operand(sign string) string {
	switch text := t.String(); {
	case text == "":
		return ""
	case t.isGroup || singleSign.MatchString(text):
		return sign + text
	default:
		return sign + "(" + text + ")"
	}
}

// base returns the term before a script. Only its last sign seems to bear that, as in mc^2, unless it is a layout.
func (t term) base() string {
	if t.isLoose {
		return t.operand("")
	}
	return t.String()
}

func (e *mathElement) argument(name string) term {
	if all := e.arguments[name]; len(all) > 0 {
		return all[0]
	}
	return term{}
}

// property returns one that may be given as empty.
func (e *mathElement) property(name, otherwise string) string {
	if value, ok := e.properties[name]; ok {
		return value
	}
	return otherwise
}

func (e *mathElement) join(name, separator string) string {
	var texts []string
	for _, t := range e.arguments[name] {
		texts = append(texts, t.String())
	}
	return strings.Join(texts, separator)
}

func (e *mathElement) layOut() term {
	loose := func(text string) term { return term{text: []byte(text), isLoose: true} }
	body := e.argument("e")
	scripts := e.argument("sub").operand("_") + e.argument("sup").operand("^")
	switch e.name {
	case "f":
		if e.properties["type"] == "noBar" { // as in a binomial coefficient
			return loose(e.join("num", "") + "; " + e.join("den", ""))
		}
		return loose(e.argument("num").operand("") + e.argument("den").operand("/"))
	case "sSup", "sSub", "sSubSup":
		return loose(body.base() + scripts)
	case "sPre":
		return loose("(" + scripts + ")" + body.String())
	case "limLow":
		return loose(body.base() + e.argument("lim").operand("_"))
	case "limUpp":
		return loose(body.base() + e.argument("lim").operand("^"))
	case "rad":
		if degree := e.argument("deg").operand("/"); degree != "" {
			return loose(body.operand("") + "^(1" + degree + ")")
		}
		return term{text: []byte("√(" + body.String() + ")")}
	case "nary":
		return loose(cmp.Or(e.properties["chr"], "∫") + scripts + " " + body.String())
	case "func":
		name := e.argument("fName")
		if !body.isGroup {
			name.text = append(name.text, ' ')
		}
		name.add(body, false)
		return loose(name.String())
	case "d":
		opening, closing := e.property("begChr", "("), e.property("endChr", ")")
		separator := cmp.Or(e.property("sepChr", "|"), " ")
		return term{text: []byte(opening + e.join("e", separator) + closing), isGroup: opening != "" && closing != ""}
	case "acc":
		return term{text: []byte(body.operand("") + cmp.Or(e.properties["chr"], "\u0302"))}
	case "bar":
		if e.properties["pos"] == "top" {
			return term{text: []byte(body.operand("") + "\u0305")}
		}
	case "m":
		return loose(e.join("mr", "; "))
	case "mr":
		return loose(e.join("e", ", "))
	case "eqArr":
		return loose(e.join("e", "; "))
	case "phant":
		if isOff(e.properties["show"]) {
			return term{}
		}
	}
	return body
}

// isOff reads the value of a property that is true unless it says otherwise.
func isOff(value string) bool { return value == "0" || value == "false" || value == "off" }
