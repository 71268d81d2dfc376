package office

import (
	"fmt"
	"strings"
	"testing"
)

func textOrError(file []byte) string {
	doc, err := Read(file)
	if err != nil {
		return err.Error()
	}
	return strings.TrimSuffix(doc.Text()+" ! "+doc.Warning, " ! ")
}

func TestSheets(t *testing.T) {
	cell := func(name, value string) string { return fmt.Sprintf(`<c r="%s"><v>%s</v></c>`, name, value) }
	row := func(cells ...string) string { return "<row>" + strings.Join(cells, "") + "</row>" }
	styled := func(style int, kind, value string) string {
		return fmt.Sprintf(`<c s="%d" t="%s"><v>%s</v></c>`, style, kind, value)
	}
	abc, gap := row(cell("A1", "1"), cell("B1", "2"), cell("C1", "3")), strings.Repeat("\t", maxGap)
	for _, c := range [][2]string{
		{row(styled(0, "s", "0"), `<c r="C1" t="inlineStr"><is><t>c</t></is></c>`, styled(0, "b", "1")), "a b\t\tc\tTRUE"},
		{row(cell("B1", "2")) + abc, "\t2\n1\t2\t3"},
		{row(cell("A1", "1"), cell("XFD1", "2")) + row(cell("XFD2", "3")), "1" + gap + "2\n" + gap + "3"},
		{`<col min="2" max="2" hidden="true"/>` + abc, "1\t3"},
		{`<col min="1" max="2" width="0"/>` + abc, "3"},
		{`<row hidden="1">` + cell("A1", "9") + `</row><row ht="0">` + cell("A2", "9") + "</row>" + abc, "1\t2\t3"},
		{abc + abc + `<mergeCell ref="A1:B2"/>`, "1\t\t3\n\t\t3"},
		{`<row hidden="1">` + cell("A1", "9") + "</row>" + abc + `<mergeCell ref="A1:A2"/>`, "9\t2\t3"},
		{row(styled(1, "n", "45720"), styled(2, "n", "45720"), styled(2, "n", "0.5"), styled(1, "d", "2025-03-04T00:00:00")), "2025-03-04\t2025-03-04\t12:00:00\t2025-03-04"},
		{row(styled(3, "n", "9"), styled(3, "s", "0"), cell("C1", "3")), "\t\t3"},
		{row(styled(0, "s", "1"), styled(4, "str", "ü"), styled(5, "n", "120")), "10^6\t✓\t~~120~~"},
		{`<sheetView showZeros="0"/>` + row(cell("A1", "0"), cell("B1", "2")), "\t2"},
		{row(styled(0, "s", "7")), `the file is broken: "xl/one.xml": a cell names the shared string "7", which is missing`},
		{"<c" + strings.Repeat(` a=""`, 200_000) + "/>", `the file is broken: "xl/one.xml": a tag has over 100000 attributes`},
		{strings.Repeat("<c/>", 5<<20), "too large: over 18 MiB of unpacked content"},
	} {
		got := textOrError(pack(
			"xl/workbook.xml", `<sheet name="Secret" state="veryHidden" id="b"/><sheet name="a/b" id="a"/><sheet name="Empty" id="c"/>`,
			"xl/_rels/workbook.xml.rels", `<Relationship Id="a" Target="one.xml"/><Relationship Id="b" Target="two.xml"/><Relationship Id="c" Target="three.xml"/>`,
			"xl/styles.xml", `<numFmts><numFmt numFmtId="164" formatCode=";;;"/></numFmts>
				<fonts><font/><font><name val="Wingdings"/></font><font><strike/></font></fonts>
				<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="55"/><xf numFmtId="164"/><xf fontId="1"/><xf fontId="2"/></cellXfs>`,
			"xl/sharedStrings.xml", `<si><r><t>a_x0020_</t></r><r><t>b</t></r><rPh><t>x</t></rPh></si>
				<si><r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r></si>`,
			"xl/one.xml", c[0], "xl/two.xml", abc, "xl/three.xml", "<sheetData/>",
		))
		if got != "a/b\n\n"+c[1] && (got != c[1] || !strings.Contains(got, ": ")) {
			t.Errorf("%.200s: got %q, want %q", c[0], got, c[1])
		}
	}
}
