package pdf

import (
	"slices"

	"github.com/thresh/thresh/internal/model/document"
)

// PDFium's codes for annotations (12.5) and fields (12.7.4).
const (
	freeTextAnnotation, widgetAnnotation = 3, 20
	unseenFlags                          = 1<<1 | 1<<5 // Hidden and NoView

	checkBox, radioButton, comboBox, listBox, textField = 2, 3, 4, 5, 6
	passwordFlag                                        = 1 << 13
)

// maxAnnotations bounds those of one page. A dense tax form has some hundred fields.
const maxAnnotations = 2000

func (f *file) openForm() {
	if f.call("FPDF_GetFormType", f.handle) != 0 {
		info := make([]byte, 512) // an FPDF_FORMFILLINFO without callbacks, so that no script runs
		info[0] = 1               // its version
		f.form = f.call("FPDFDOC_InitFormFillEnvironment", f.handle, f.store(info))
	}
}

// fields returns what was filled in on a page, or typed over it.
func (f *file) fields(page uint64, turns int) []span {
	const size = 10 // A field's own is often 0, for "to fit".
	var fields []span
	total := 0
	for i := range min(f.count("FPDFPage_GetAnnotCount", page), maxAnnotations) {
		annotation := f.call("FPDFPage_GetAnnot", page, i)
		if value := document.Clean(f.value(annotation)); value != "" && total <= document.MaxText {
			f.call("FPDFAnnot_GetRect", annotation, f.out)
			b := f.rect().turned(turns)
			y := b.top + min(b.height()/2+size/3, 1.5*size)
			fields = append(fields, span{box: lineBox(b.left, b.right, y, size), text: value, y: y, size: size, font: &font{}, isField: true})
			total += len(value)
		}
		f.call("FPDFPage_CloseAnnot", annotation)
	}
	return fields
}

func (f *file) value(annotation uint64) string {
	switch kind := f.call("FPDFAnnot_GetSubtype", annotation); {
	case kind != freeTextAnnotation && kind != widgetAnnotation, f.call("FPDFAnnot_GetFlags", annotation)&unseenFlags != 0:
		return ""
	case kind == freeTextAnnotation:
		return f.text("FPDFAnnot_GetStringValue", annotation, f.key("Contents"))
	}
	switch f.number("FPDFAnnot_GetFormFieldType", f.form, annotation) {
	case checkBox, radioButton:
		if state := f.text("FPDFAnnot_GetStringValue", annotation, f.key("AS")); state != "Off" &&
			(state != "" || f.call("FPDFAnnot_IsChecked", f.form, annotation) != 0) {
			return "[x]"
		}
		return "[ ]"
	case comboBox, listBox: // The value may be a code for the option that is shown.
		chosen := ""
		for i := range min(f.count("FPDFAnnot_GetOptionCount", f.form, annotation), maxAnnotations) {
			if len(chosen) < outSize && f.call("FPDFAnnot_IsOptionSelected", f.form, annotation, i) != 0 {
				chosen += ", " + f.text("FPDFAnnot_GetOptionLabel", f.form, annotation, i)
			}
		}
		if chosen != "" {
			return chosen[len(", "):]
		}
	case textField:
		if f.call("FPDFAnnot_GetFormFieldFlags", f.form, annotation)&passwordFlag != 0 {
			return ""
		}
	default:
		return ""
	}
	return f.text("FPDFAnnot_GetFormFieldValue", f.form, annotation)
}

// fillIn puts each field beside the nearest span of its line, or else after the nearest one above it.
func fillIn(spans, fields []span) []span {
	for _, field := range fields {
		at, beside := 0, -1
		for i, s := range spans {
			switch {
			case near(s.y, field.y, 0.7*field.size):
				if beside < 0 || s.gap(field.box) < spans[beside].gap(field.box) {
					beside = i
				}
			case s.y < field.y && (at == 0 || s.y >= spans[at-1].y):
				at = i + 1
			}
		}
		if beside >= 0 {
			s := spans[beside]
			field.box, field.y, field.size, field.role = lineBox(field.left, field.right, s.y, s.size), s.y, s.size, s.role
			if at = beside; s.left < field.left {
				at++
			}
		}
		spans = slices.Insert(spans, at, field)
	}
	return spans
}
