package pdf

// role is a block of a tagged PDF's structure tree (14.8.4). All its glyphs on one page share one value.
type role struct {
	heading int  // its level, or 0
	isItem  bool // of a list
}

// artifact is the role of what a tagged PDF calls no part of its content (14.8.2.2).
var artifact = &role{}

// maxTagVisits bounds the walks of the tree. PDFium lists all of an element's children for each page, so their cost
// grows with the square of a file's length. The pages past it are read as if they had no tags.
const maxTagVisits, maxTagDepth = 500_000, 64

// roles returns the roles of a page's marked content, by its identifiers.
func (f *file) roles(page uint64) map[int]*role {
	if f.tagsLeft <= 0 {
		return nil
	}
	roles := map[int]*role{}
	tree := f.call("FPDF_StructTree_GetForPage", page)
	for i := range f.count("FPDF_StructTree_CountChildren", tree) {
		f.addRoles(roles, f.call("FPDF_StructTree_GetChildAtIndex", tree, i), nil, 0)
	}
	f.call("FPDF_StructTree_Close", tree)
	return roles
}

func (f *file) addRoles(roles map[int]*role, element uint64, r *role, depth int) {
	if f.tagsLeft--; element == 0 || f.tagsLeft <= 0 || depth > maxTagDepth {
		return
	}
	switch name := f.text("FPDF_StructElement_GetType", element); name {
	case "H1", "H2", "H3", "H4", "H5", "H6":
		r = &role{heading: int(name[1] - '0')}
	case "LI":
		r = &role{isItem: true}
	case "P", "H", "Caption", "TOCI":
		if r == nil || !r.isItem {
			r = &role{}
		}
	}
	for i := range f.count("FPDF_StructElement_CountChildren", element) {
		if child := f.call("FPDF_StructElement_GetChildAtIndex", element, i); child != 0 {
			f.addRoles(roles, child, r, depth+1)
		} else if id := f.number("FPDF_StructElement_GetChildMarkedContentID", element, i); id >= 0 {
			roles[id] = r
		}
		if f.tagsLeft--; f.tagsLeft <= 0 {
			return
		}
	}
}

// roleOf returns the role of a text object, or nil.
func (f *file) roleOf(object uint64, roles map[int]*role) *role {
	if roles == nil {
		return nil
	}
	if id := f.number("FPDFPageObj_GetMarkedContentID", object); id >= 0 {
		return roles[id]
	}
	const nameSize = uint32(len("Artifact\x00") * 2)
	mark := f.call("FPDFPageObj_GetMark", object, 0)
	if mark != 0 && f.call("FPDFPageObjMark_GetName", mark, f.out+4, uint64(nameSize), f.out) != 0 {
		size, _ := f.memory.ReadUint32Le(uint32(f.out))
		if name, _ := f.memory.Read(uint32(f.out+4), nameSize); size == nameSize && fromUTF16(name) == "Artifact" {
			return artifact
		}
	}
	return nil
}
