package office

import (
	"strings"
	"testing"
)

// presentation lists a hidden slide, and then one with these shapes.
func presentation(shapes string) []byte {
	relationship := func(id, kind, target string) string {
		return `<Relationship Id="` + id + `" Type="r/` + kind + `" Target="` + target + `"/>`
	}
	runs := strings.NewReplacer("{", "<r><t>", "}", "</t></r>", "[", "<txBody><p>", "]", "</p></txBody>", "|", "</p><p>")
	return pack(
		"ppt/presentation.xml", `<p xmlns:r="r"><sldId r:id="b" id="256"/><sldId id="257" r:id="a"/><sldId r:id="a"/></p>`,
		"ppt/_rels/presentation.xml.rels", relationship("a", "slide", "s/1.xml")+relationship("b", "slide", "/ppt/s/2.xml"),
		"ppt/s/2.xml", runs.Replace(`<sld show="0"><sp>[{x}]</sp></sld>`),
		"ppt/s/1.xml", "<sld>"+runs.Replace(shapes)+"</sld>",
		"ppt/s/_rels/1.xml.rels", relationship("l", "slideLayout", "../l.xml")+relationship("n", "notesSlide", "../n.xml")+relationship("d", "diagramData", "../d.xml"),
		"ppt/l.xml", `<sp><ph idx="1"/><lstStyle><lvl1pPr><buAutoNum type="romanUcPeriod"/></lvl1pPr></lstStyle></sp>`,
		"ppt/n.xml", runs.Replace(`<sp><ph type="body"/>[{note}]</sp><sp><ph type="sldNum"/>[{2}]</sp>`),
		"ppt/d.xml", runs.Replace(`<pt><t><p>{a}</p></t></pt><pt type="pres"><t><p>{x}</p></t></pt>`),
	)
}

func TestSlides(t *testing.T) {
	const third, letter = `<pPr><buAutoNum type="arabicPeriod" startAt="3"/></pPr>`, `<pPr lvl="1"><buAutoNum type="alphaLcParenR"/></pPr>`
	for _, c := range [][2]string{
		{`<sp>[{a}]</sp><sp><ph type="title"/>[{T}<br/>{U}]</sp><sp><ph type="ftr"/>[{x}]</sp>`, "T U\n\na"},
		{`<sp><cNvPr hidden="1"/>[{x}]</sp><grpSp><cNvPr hidden="1"/><sp>[{x}]</sp></grpSp><pic><cNvPr hidden="1"/></pic><grpSp><sp>[{a}]</sp></grpSp>`, "a"},
		{`<sp>[` + third + `{a}|` + letter + `{b}||` + third + `{c}|` + letter + `{d}]</sp>`, "3. a\na) b\n4. c\na) d"},
		{`<sp><ph idx="1"/>[{a}|{b}|<pPr><buNone/></pPr>{c}|{d}]</sp>`, "I. a\nII. b\n\nc\n\nI. d"},
		{`<sp>[{10}<r><rPr baseline="30000"/><t>6</t></r><r><rPr baseline="0"><sym typeface="Symbol"/></rPr><t> ` + "\uf06d" + `m</t></r>]</sp>`, "10^6 µm"},
		{`<AlternateContent><Choice><sp>[<m><oMath><f><num>{3}</num><den>{4}</den></f></oMath></m>]</sp></Choice><Fallback><sp>[{x}]</sp></Fallback></AlternateContent>`, "3/4"},
		{`<graphicFrame><tbl><tr><tc gridSpan="2">[{a}]</tc><tc hMerge="1">[{x}]</tc><tc>[{b}]</tc></tr><tr><tc vMerge="1">[{x}]</tc><tc>[{c}]</tc></tr></tbl></graphicFrame>`, "a\t\tb\n\tc"},
		{`<graphicFrame><relIds dm="d"/></graphicFrame>`, "a"},
	} {
		if got := textOf(Presentation, presentation(c[0])); got != c[1]+"\n\nnote" {
			t.Errorf("%s: got %q, want %q", c[0], got, c[1])
		}
	}
}
