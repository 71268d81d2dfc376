package office

import (
	"archive/zip"
	"bytes"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
)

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
	f.Add(`<tbl><tr><tc><vMerge/><p><oMath><f><num><r><fldChar fldCharType="begin"/></r></num></f></oMath></p></tc><tc/></tr></tbl>`)
	f.Add(strings.Repeat("<p><t>a</t><txbxContent>", 300) + strings.Repeat("</txbxContent></p>", 300))
	f.Fuzz(func(t *testing.T, xml string) {
		file := pack("word/document.xml", xml)
		readCheaply(t, file, len(xml))
		if doc, err := Read(file); err == nil && len(doc.Text()) > 10*len(xml) {
			t.Errorf("got %q", doc.Text())
		}
	})
}
