package office

import (
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/zipped"
)

// Read reads a DOCX or XLSX file.
func Read(body []byte) (*document.Document, error) {
	return zipped.Read(body, func(f *zipped.File) *document.Document {
		if f.Has(workbookPart) {
			return Workbook(f)
		}
		return Word(f)
	})
}
