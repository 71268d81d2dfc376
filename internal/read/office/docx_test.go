package office

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
)

const testStyles = `
<style styleId="berschrift2"><name val="heading 2"/></style>
<style styleId="Kapitel"><basedOn val="berschrift2"/><pPr><numPr><numId val="1"/></numPr></pPr></style>
<style styleId="Inhalt"><basedOn val="berschrift2"/><pPr><outlineLvl val="9"/></pPr></style>
<style styleId="Unter"><basedOn val="Kapitel"/></style>
<style styleId="Secret"><rPr><vanish/></rPr></style>
<style styleId="Note"><basedOn val="Secret"/></style>
<style styleId="Circle"><basedOn val="Circle"/></style>
<style styleId="Listing"><rPr><rFonts ascii="Courier New"/></rPr></style>
<style styleId="Clauses"><pPr><numPr><numId val="1"/></numPr></pPr></style>`

const testNumbering = `
<abstractNum abstractNumId="0">
	<lvl ilvl="0"><start val="1"/><numFmt val="upperRoman"/><lvlText val="%1."/></lvl>
	<lvl ilvl="1"><start val="1"/><pStyle val="Unter"/><isLgl/><lvlText val="%1.%2"/></lvl>
	<lvl ilvl="2"><start val="26"/><numFmt val="lowerLetter"/><lvlRestart val="0"/><lvlText val="(%3)"/></lvl>
	<lvl ilvl="3"><numFmt val="bullet"/><lvlText val="o"/></lvl>
	<lvl ilvl="4"><start val="21"/><numFmt val="chineseCounting"/><lvlText val="第%5条"/></lvl>
</abstractNum>
<abstractNum abstractNumId="1"><numStyleLink val="Clauses"/></abstractNum>
<num numId="1"><abstractNumId val="0"/></num>
<num numId="2"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="5"/></lvlOverride></num>
<num numId="3"><abstractNumId val="1"/></num>`

func docx(body string, more ...string) []byte {
	return pack(append(more, "word/document.xml", body, "word/styles.xml", testStyles, "word/numbering.xml", testNumbering)...)
}

func wordRun(properties, text string) string {
	return "<r><rPr>" + properties + "</rPr><t>" + text + "</t></r>"
}

func wordParagraph(properties, text string) string {
	return "<p><pPr>" + properties + "</pPr>" + wordRun("", text) + "</p>"
}

func inStyle(id, text string) string { return wordParagraph(`<pStyle val="`+id+`"/>`, text) }

func TestWordRuns(t *testing.T) {
	const up, down = `<vertAlign val="superscript"/>`, `<vertAlign val="subscript"/>`
	run := wordRun
	a, b, c := run("", "a"), run("", "b"), run("", "c")
	box := "<txbxContent><p>" + b + "</p></txbxContent>"
	choice := func(first, second string) string {
		return "<AlternateContent><Choice>" + first + "</Choice><Fallback>" + second + "</Fallback></AlternateContent>"
	}
	field := func(code, result string) string {
		return `<r><fldChar fldCharType="begin"/></r>` + code + `<r><fldChar fldCharType="separate"/></r>` + result + `<r><fldChar fldCharType="end"/></r>`
	}
	for _, c := range [][2]string{
		{a + "<r>" + box + "</r>" + c, "ac\n\nb"},
		{a + "<r><rPr><vanish/></rPr>" + box + "</r>", "a"},
		{a + choice(box, box), "a\n\nb"},
		{a + choice("<drawing/>", b), "ab"},
		{a + run("<vanish/>", "x") + run(`<vanish val="0"/>`, "b") + run(`<rStyle val="Note"/>`, "x"), "ab"},
		{`<pPr><pStyle val="Note"/></pPr>` + a + "</p><p>" + b, "b"},
		{"<pPr><rPr><vanish/></rPr></pPr>" + a, "a"},
		{"<r><ruby><rt>" + b + "</rt><rubyBase>" + a + "</rubyBase></ruby></r>" + c, "ac"},
		{a + "<del><r><br/><delText>x</delText></r></del>" + b, "ab"},
		{"<pPr><rPr><del/></rPr></pPr>" + a + "</p><p>" + b, "ab"},
		{`<pPr><framePr dropCap="drop"/></pPr>` + a + "</p><p>" + b, "ab"},
		{field("<r><instrText>IF</instrText></r>"+field("", a), b) + c, "bc"},
		{field(`<r><instrText>SYMBOL 109 \f "Symbol"</instrText></r>`, ""), "µ"},
		{field(`<checkBox><default val="0"/><checked/></checkBox>`, "") + field(`<result val="1"/><listEntry val="x"/><listEntry val="y"/>`, ""), "☒y"},
		{`<r><sym font="Symbol" char="F02D"/></r>` + run(`<rFonts ascii="Symbol"/>`, "20 m"), "−20 µ"},
		{run("", "10") + run(up, "-") + run(up+"<b/>", "6") + run("", " 2") + run(up, "n+1 ") + a, "10^-6 2^(n+1) a"},
		{run("", "1") + run(up, "st") + run("", " H") + run(down, "2") + run("", "O 5") + run(`<position val="6"/>`, "2"), "1st H2O 5^2"},
		{run("", "1") + "<oMath><f><num>" + run("", "3") + run("<vanish/>", "9") + "</num><den>" + run("", "4") + "</den></f></oMath>", "1 3/4"},
		{run("<strike/>", "120") + run("", " 99"), "~~120~~ 99"},
		{a + `<r><footnoteReference id="7"/></r><del><r><footnoteReference id="8"/></r></del>`, "a[1]\n\n[1]b"},
		{a + `<r><OLEObject ProgID="Equation.3"/></r>`, "a ! an equation that is embedded as an object was left out"},
	} {
		notes := `<footnote id="7"><p><r><footnoteRef/></r>` + b + `</p></footnote><footnote id="8"><p>` + a + "</p></footnote>"
		if got := textOrError(docx("<p>"+c[0]+"</p>", "word/footnotes.xml", notes)); got != c[1] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestWordBlocks(t *testing.T) {
	item := func(list, level int) string {
		return wordParagraph(fmt.Sprintf(`<numPr><ilvl val="%d"/><numId val="%d"/></numPr>`, level, list), "a")
	}
	cell := func(properties, content string) string {
		return "<tc><tcPr>" + properties + "</tcPr>" + content + "</tc>"
	}
	table := func(rows ...string) string { return "<tbl><tr>" + strings.Join(rows, "</tr><tr>") + "</tr></tbl>" }
	prose := wordParagraph("", "p")
	plain := cell("", prose)
	for _, c := range [][2]string{
		{inStyle("Title", "a") + inStyle("berschrift2", "b") + inStyle("Heading3", "c") + inStyle("Inhalt", "d") + inStyle("Circle", "e"), "h1 a|h2 b|h3 c|d|e"},
		{inStyle("Kapitel", "a") + inStyle("Unter", "b") + inStyle("Kapitel", "c"), "h2 I. a|h2 1.1 b|h2 II. c"},
		{wordParagraph(`<pStyle val="Kapitel"/><numPr><numId val="0"/></numPr>`, "a"), "h2 a"},
		{item(1, 0) + item(1, 1) + prose + item(1, 1) + item(1, 0) + item(1, 1), "li1 I. a|li2 1.1 a|p|li1 1.2 a|li1 II. a|li2 2.1 a"},
		{item(1, 2) + item(1, 0) + item(1, 2) + item(1, 3) + item(1, 4), "li1 (z) a|li1 II. a|li2 (aa) a|li3 a|li4 第二十一条 a"},
		{item(1, 0) + item(3, 0) + item(2, 0) + item(2, 0), "li1 I. a|li1 II. a|li1 V. a|li1 VI. a"},
		{wordParagraph(`<numPr><numId val="1"/></numPr><rPr><vanish/></rPr>`, "") + item(1, 0), "li1 I. a"},
		{inStyle("Listing", "if a:") + inStyle("Listing", "") + inStyle("SourceCode", "  b") + prose, "code if a:\n\n  b|p"},
		{table(cell("", inStyle("Listing", "a")+inStyle("Listing", " b"))), "code a\n b"},
		{table(cell(`<gridSpan val="2"/>`, prose)+plain, `<trPr><gridBefore val="2"/></trPr>`+plain), "tr p\t\tp|tr \t\tp"},
		{table(cell(`<vMerge val="restart"/>`, item(1, 0))+plain, cell("<vMerge/>", item(1, 0))+plain, cell("", item(1, 0))+plain), "tr I. a\tp|tr \tp|tr II. a\tp"},
		{table(cell("", table(plain+plain, plain+plain))+plain, "<trPr><del/></trPr>"+plain, "<trPr><hidden/></trPr>"+plain), "tr p p p p\tp"},
	} {
		doc, err := Read(docx(c[0]))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, b := range doc.Blocks {
			kinds := map[document.Kind]string{document.Heading: fmt.Sprint("h", b.Level, " "), document.ListItem: fmt.Sprint("li", b.Level, " "), document.Code: "code ", document.Row: "tr "}
			got = append(got, kinds[b.Kind]+b.Text)
		}
		if strings.Join(got, "|") != c[1] {
			t.Errorf("got %q, want %q", got, c[1])
		}
	}
}

func TestHeadingHasItsBookmark(t *testing.T) {
	doc, err := Read(docx(`<bookmarkStart name="_Toc1"/><bookmarkStart name="tides"/>` + inStyle("Title", "a")))
	if err != nil || doc.Tree().Children[0].Ref != "tides" {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestEmbeddedFiles(t *testing.T) {
	const archive = "Content-Type: multipart/related; boundary=x\n\n--x\nContent-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>=C2=B5\n--x--\n"
	for _, c := range [][3]string{
		{"a.html", `<p>b<p hidden>x<div style="display: none">x</div>`, "a\n\nb"},
		{"a.mht", archive, "a\n\nµ"},
		{"a.txt", "b", "a\n\nb"},
		{"a.docx", string(docx(inStyle("Kapitel", "b"))), "a\n\nI. b"},
		{"a.rtf", `{\rtf1 b}`, `a ! the embedded file "word/a.rtf" was left out: its format is not supported`},
	} {
		related := `<Relationship Id="c" Target="` + c[0] + `"/>`
		if got := textOrError(docx(wordParagraph("", "a")+`<altChunk id="c"/>`, "word/"+c[0], c[1], "word/_rels/document.xml.rels", related)); got != c[2] {
			t.Errorf("%s: got %q", c[0], got)
		}
	}
}
