package office

import (
	"encoding/xml"
	"path"
	"strconv"
	"time"

	"github.com/thresh/thresh/internal/model/document"
)

// A workbook (ECMA-376 part 1, section 18) lists its sheets, and its relationships name the part of
// each. A cell holds a number, a text, or the index of a shared string. The parts are read here, as
// excelize refuses sheet names that Excel would not write, and builds a whole row before it can be measured.
const workbookPart = "xl/workbook.xml"

// workbook is what the sheets of a file share.
type workbook struct {
	sheets          []listedSheet // that are shown, in order
	strings, styles string        // parts
	from1904        bool          // dates count from that year
}

type listedSheet struct{ name, part string }

// readWorkbook adds each sheet as a table under its name.
func readWorkbook(out *document.Builder, parts parts, maxText int, deadline time.Time) error {
	book, err := openWorkbook(parts)
	if err != nil {
		return err
	}
	shared, err := sharedStrings(parts, book.strings)
	if err != nil {
		return err
	}
	styles, err := readCellStyles(parts, book.styles)
	if err != nil {
		return err
	}
	numbers, err := newNumberFormats(book.from1904)
	if err != nil {
		return err
	}
	defer numbers.close()
	for _, listed := range book.sheets {
		r := sheetReader{shared: shared, styles: styles, numbers: numbers, sheet: sheet{size: out.Size(), maxText: maxText, deadline: deadline}}
		if err := parts.walk(listed.part, r.visit); err != nil {
			return err
		}
		if err := r.writeTo(out, listed.name); err != nil {
			return err
		}
	}
	return nil
}

func openWorkbook(parts parts) (*workbook, error) {
	book := &workbook{strings: "xl/sharedstrings.xml", styles: "xl/styles.xml"}
	targets := map[string]string{}
	err := parts.walk("xl/_rels/workbook.xml.rels", func(token xml.Token, _ []string) error {
		e, _ := token.(xml.StartElement)
		if e.Name.Local != "Relationship" {
			return nil
		}
		target := attribute(e, "Target")
		if !path.IsAbs(target) {
			target = path.Join("xl", target)
		}
		target = partName(target)
		targets[attribute(e, "Id")] = target
		switch path.Base(attribute(e, "Type")) {
		case "sharedStrings":
			book.strings = target
		case "styles":
			book.styles = target
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{} // A part is read once, however often it is listed.
	return book, parts.walk(workbookPart, func(token xml.Token, _ []string) error {
		switch e, _ := token.(xml.StartElement); e.Name.Local {
		case "workbookPr":
			if from1904, err := strconv.ParseBool(attribute(e, "date1904")); err == nil {
				book.from1904 = from1904
			}
		case "sheet":
			id := attribute(e, "id")
			isHidden := attribute(e, "state") == "hidden" || attribute(e, "state") == "veryHidden"
			if target := targets[id]; target != "" && !listed[target] && !isHidden {
				listed[target] = true
				book.sheets = append(book.sheets, listedSheet{name: unescape(attribute(e, "name")), part: target})
			}
			delete(targets, id)
		}
		return nil
	})
}
