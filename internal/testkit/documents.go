package testkit

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"

	"github.com/xuri/excelize/v2"
)

func must(err error) {
	if err != nil {
		panic(err) // nothing here writes to anything but memory
	}
}

// Gzip compresses text.
func Gzip(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	fmt.Fprint(w, text)
	must(w.Close())
	return out.String()
}

// Zip returns an archive of one file.
func Zip(name, content string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	w, err := archive.Create(name)
	must(err)
	fmt.Fprint(w, content)
	must(archive.Close())
	return out.String()
}

// DOCX returns a Word file.
func DOCX(paragraphs []string) string {
	return Zip("word/document.xml", `<w:document xmlns:w="w"><w:body><w:p><w:r><w:t>`+
		strings.Join(paragraphs, "</w:t></w:r></w:p><w:p><w:r><w:t>")+"</w:t></w:r></w:p></w:body></w:document>")
}

// XLSX returns a workbook with a paragraph in each row.
func XLSX(paragraphs []string) string {
	book := excelize.NewFile()
	must(book.SetSheetCol("Sheet1", "A1", &paragraphs))
	out, err := book.WriteToBuffer()
	must(err)
	return out.String()
}

// PDF returns a file of one page with a paragraph on each line. Readers rebuild its missing index.
func PDF(paragraphs []string, trailer string) string {
	content := "BT /F 2 Tf 5 TL 9 780 Td (" + strings.Join(paragraphs, ") ' (") + ") ' ET"
	return fmt.Sprintf(`%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length %d>> stream
%s
endstream endobj
trailer <</Root 1 0 R %s>>`, len(content), content, trailer)
}
