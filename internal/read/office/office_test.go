package office

import (
	"archive/zip"
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/testkit"
)

func TestHeadingLevels(t *testing.T) {
	styled := func(style, text string) string {
		return `<p><pStyle val="` + style + `"/><t>` + text + `</t></p>`
	}
	for xml, want := range map[string][]uint8{
		styled("Title", "a") + styled("Heading3", "b") + styled("Normal", "c"):     {1, 3, 0},
		styled("Heading1", "a") + styled("Heading2", " ") + styled("Heading", "b"): {1, 0},
		styled("HeadingA", "a") + styled("Heading300", "b"):                        {0, 0},
		"<tr><tc>" + styled("Heading2", "a") + "</tc></tr>":                        {0},
	} {
		doc, err := Read([]byte(testkit.Zip("word/document.xml", xml)))
		if err != nil {
			t.Fatal(err)
		}
		var got []uint8
		for _, b := range doc.Blocks {
			got = append(got, b.Level)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", xml, got, want)
		}
	}
}

func TestWordText(t *testing.T) {
	run := func(properties, text string) string { return "<r><rPr>" + properties + "</rPr><t>" + text + "</t></r>" }
	a, b, c := run("", "a"), run("", "b"), run("", "c")
	box := "<r><txbxContent><p>" + b + "</p></txbxContent></r>"
	choice := func(first, second string) string {
		return "<AlternateContent><Choice>" + first + "</Choice><Fallback>" + second + "</Fallback></AlternateContent>"
	}
	const styles = `<style styleId="Secret"><rPr><vanish/></rPr></style>`
	for paragraph, want := range map[string]string{
		a + box + c:                 "ac\n\nb",
		a + choice(box, box):        "a\n\nb",
		a + choice("<drawing/>", b): "ab",
		a + run("<vanish/>", "x") + run(`<vanish val="0"/>`, "b"):                               "ab",
		a + run(`<rStyle val="Secret"/>`, "x"):                                                  "a",
		`<pPr><pStyle val="Secret"/></pPr>` + a + "</p><p>" + b:                                 "b",
		"<pPr><rPr><vanish/></rPr></pPr>" + a:                                                   "a",
		"<r><ruby><rt>" + b + "</rt><rubyBase>" + a + "</rubyBase></ruby></r>" + c:              "ac",
		a + "<del><r><br/><delText>x</delText></r></del><r><instrText>PAGE</instrText></r>" + b: "ab",
	} {
		doc, err := Read(pack("word/document.xml", "<p>"+paragraph+"</p>", "word/styles.xml", styles))
		if err != nil || doc.Text() != want {
			t.Errorf("%s: got %+v, %v", paragraph, doc, err)
		}
	}
}

// pack zips pairs of a name and its content.
func pack(pairs ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		w, _ := archive.Create(pair[0]) // Writing to memory cannot fail.
		_, _ = w.Write([]byte(pair[1]))
	}
	_ = archive.Close()
	return out.Bytes()
}

// xlsx returns a workbook that lists its one sheet twice, under names that Excel would refuse.
func xlsx(rows, shared string) []byte {
	return pack(
		"xl/workbook.xml", `<sheet name="`+strings.Repeat("long", 10)+`" id="a"/><sheet name="a/b" id="a"/>`,
		"xl/_rels/workbook.xml.rels", `<Relationship Id="a" Target="worksheets/one.xml"/>`,
		"xl/styles.xml", `<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>
			<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="9"/></cellXfs>`,
		"xl/sharedStrings.xml", "<si>"+shared+"</si>",
		"xl/worksheets/one.xml", rows,
	)
}

func TestSheets(t *testing.T) {
	const shared = "<r><t>a_x0020_</t></r><r><t>b</t></r><rPh><t>x</t></rPh>"
	for cells, want := range map[string]string{
		`<c t="s"><v>0</v></c><c r="C1" t="inlineStr"><is><t>c</t></is></c>`:                              "a b\t\tc",
		`<c s="1"><v>45720</v></c><c s="2"><v>0.5</v></c><c><f>0.1+0.2</f><v>0.30000000000000004</v></c>`: "2025-03-04\t50%\t0.3",
		`<c t="b"><v>1</v></c><c r="XFD1"><v>2</v></c>`:                                                   "TRUE" + strings.Repeat("\t", maxGap) + "2",
		`<c t="s"><v>7</v></c>`:                                `the file is broken: "xl/worksheets/one.xml": a cell names the shared string "7", which is missing`,
		"<c" + strings.Repeat(` a=""`, 200_000) + "/>": `the file is broken: "xl/worksheets/one.xml": a tag has over 100000 attributes`,
		strings.Repeat("<c/>", 5<<20):                          "too large: over 18 MiB of unpacked content",
	} {
		doc, err := Read(xlsx(`<row r="1048576">`+cells+"</row>", shared))
		got := fmt.Sprint(err)
		if err == nil {
			got = doc.Text()
		}
		if got != want {
			t.Errorf("%.80s: got %q", cells, got)
		}
	}
}

// readCheaply fails if reading allocates more than a fixed multiple of what the XML and its allowed text take.
func readCheaply(t *testing.T, file []byte, xmlSize int) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _ = Read(file) // An error is a fair outcome.
	runtime.ReadMemStats(&after)
	limit := 10*document.Allowance(len(file), document.MaxText) + 1000*xmlSize
	if used := after.TotalAlloc - before.TotalAlloc; used > uint64(limit) {
		t.Errorf("a file of %d bytes took %d", len(file), used)
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(`<row><c s="1"><v>1</v></c><c r="XFD9"><v>1e300</v></c></row>`, "<t>a</t>")
	f.Add("<row>"+strings.Repeat(`<c t="s"><v>0</v></c>`, 5000)+"</row>", "<t>"+strings.Repeat("a", 100_000)+"</t>")
	f.Fuzz(func(t *testing.T, rows, shared string) { readCheaply(t, xlsx(rows, shared), len(rows)+len(shared)) })
}

func FuzzWord(f *testing.F) {
	f.Add("<p><tr><tc><t>a</t></tc></tr></p></tr>")
	f.Add(strings.Repeat("<p><t>a</t><txbxContent>", 300) + strings.Repeat("</txbxContent></p>", 300))
	f.Fuzz(func(t *testing.T, xml string) {
		file := pack("word/document.xml", xml)
		readCheaply(t, file, len(xml))
		if doc, err := Read(file); err == nil && len(doc.Text()) > 3*len(xml) {
			t.Errorf("got %q", doc.Text())
		}
	})
}
