package office

import (
	"strings"
	"testing"
)

func TestEquations(t *testing.T) {
	runs := strings.NewReplacer("{", "<r><t>", "}", "</t></r>")
	const half = "<f><num>{1}</num><den>{2}</den></f>"
	for _, c := range [][2]string{
		{"<f><num>{a}{+1}</num><den>{2}</den></f>", "(a+1)/2"},
		{"<f><num>{a}</num><den>{bc}</den></f>", "a/(bc)"},
		{"{1}" + half + "{x}", "1 1/2 x"},
		{"<sSup><e>{10}</e><sup>{6}</sup></sSup>{+}<sSup><e>{mc}</e><sup>{n+1}</sup></sSup>", "10^6+mc^(n+1)"},
		{"<sSup><e>" + half + "</e><sup>{2}</sup></sSup>", "(1/2)^2"},
		{"<sSubSup><e><d><e>{a+b}</e></d></e><sub>{i}</sub><sup>{2}</sup></sSubSup>", "(a+b)_i^2"},
		{"<f><num><d><e>{a}</e></d><d><e>{b}</e></d></num><den><d><e>{c+d}</e></d></den></f>", "((a)(b))/(c+d)"},
		{"<rad><deg/><e>{2}</e></rad>{+}<rad><deg>{3}</deg><e>{x+1}</e></rad>", "√(2)+(x+1)^(1/3)"},
		{`<nary><naryPr><chr val="∑"/></naryPr><sub>{i=1}</sub><sup>{n}</sup><e>{i}</e></nary>`, "∑_(i=1)^n i"},
		{"{2}<func><fName>{sin}</fName><e>{x}</e></func>", "2 sin x"},
		{`<d><dPr><begChr val="["/><endChr val=""/></dPr><e><m><mr><e>{1}</e><e>{2}</e></mr><mr><e>{3}</e><e>{4}</e></mr></m></e></d>`, "[1, 2; 3, 4"},
		{"<eqArr><e>{x&amp;=1}</e><e>{y&amp;=2}</e></eqArr>", "x=1; y=2"},
		{`<acc><e>{x}</e></acc><phant><phantPr><show val="0"/></phantPr><e>{y}</e></phant>`, "x\u0302"},
	} {
		var q equation
		if err := walkXML(strings.NewReader(runs.Replace(c[0])), q.visit); err != nil || q.String() != c[1] {
			t.Errorf("got %q, %v, want %q", q.String(), err, c[1])
		}
	}
}

func TestSymbolFonts(t *testing.T) {
	for _, c := range [][3]string{
		{"Symbol", "m \uf06d\uf02d20\uf0b0 \uf0a3W~\uf0fe", "µ µ−20° ≤Ω∼⎭"},
		{"Symbol", "α", "α"},
		{"Wingdings", "üûþ\uf0a8\uf0e0J1", "✓✗☑☐→☺"},
		{"Wingdings 2", "PR", "✓☑"},
		{"Segoe UI Symbol", "m", "m"},
	} {
		if got := inFont(c[0], c[1]); got != c[2] {
			t.Errorf("%q in %s: got %q", c[1], c[0], got)
		}
	}
}
