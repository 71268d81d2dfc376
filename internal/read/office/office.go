// Package office reads the files of office suites: DOCX, XLSX and PPTX, and their OpenDocument counterparts.
package office

import (
	"cmp"
	"encoding/xml"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/zipped"
)

// Word reads a DOCX file.
func Word(f *zipped.File) *document.Document {
	out := &document.Builder{}
	if main := cmp.Or(parts(f.Parts).mainWordPart(), "word/document.xml"); f.Require(main) {
		f.Fail(readWord(out, f.Parts, main, f.MaxText))
	}
	return described(out.Document(), f.Parts)
}

// Workbook reads an XLSX file.
func Workbook(f *zipped.File) *document.Document {
	out := &document.Builder{}
	f.Fail(readWorkbook(out, f.Parts, f.MaxText, f.Deadline))
	doc := out.Document()
	doc.Headline = "" // It is the name of one sheet.
	return described(doc, f.Parts)
}

// described gives a document what the file's core properties say. They are optional, and so is their soundness.
func described(doc *document.Document, parts parts) *document.Document {
	facts := map[string]string{}
	_ = parts.walk("docProps/core.xml", func(token xml.Token, open []string) error {
		if text, ok := token.(xml.CharData); ok && len(open) == 2 {
			facts[innermost(open)] = document.Fact(string(text))
		}
		return nil
	})
	doc.Title, doc.Author, doc.Description = facts["title"], facts["creator"], facts["description"]
	doc.Modified = zipped.Time(facts["modified"])
	return doc
}
