package htmltree

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// These are the builder's rules for tables: sections 13.2.6.4.9 to 13.2.6.4.15.

// mayStandBetweenRows reports whether an element stays in a table's frame, and is not moved before the table.
func mayStandBetweenRows(e, frame element) bool {
	return (e.DataAtom == atom.Script || e.DataAtom == atom.Style) && frame.DataAtom != atom.Colgroup
}

// pathTo returns the elements between a table and a part of it.
func pathTo(part atom.Atom) []atom.Atom {
	switch part {
	case atom.Td, atom.Th:
		return []atom.Atom{atom.Tbody, atom.Tr}
	case atom.Tr:
		return []atom.Atom{atom.Tbody}
	case atom.Col:
		return []atom.Atom{atom.Colgroup}
	}
	return nil
}

// startTablePart closes all that is open in the part's parent, and opens the parents that were left out.
func (b *builder) startTablePart(e element) {
	place := b.find(atom.Table, 0)
	if b.templates > 0 && b.find(atom.Template, 0) > place || b.find(atom.Caption, 0) > place {
		b.giveUp()
	}
	if place == 0 {
		return
	}
	for _, parent := range pathTo(e.DataAtom) {
		place++
		if !b.isOpenAt(place, parent) {
			b.closeTablePart(place)
			b.push(b.implied(parent))
		}
	}
	b.closeTablePart(place + 1)
	b.insert(e)
}

// isOpenAt takes any section of a table for a <tbody>.
func (b *builder) isOpenAt(place int, a atom.Atom) bool {
	if place == len(b.open) {
		return false
	}
	return b.open[place].DataAtom == a || a == atom.Tbody && b.open[place].traits.has(section)
}

func (b *builder) endTablePart(t *tag) {
	place := b.find(t.atom, 0)
	switch {
	case b.templates > 0 && b.find(atom.Template, 0) > place:
		b.giveUp()
	case place > 0 && place >= b.find(atom.Table, 0):
		b.closeTablePart(place)
	case b.top().DataAtom == atom.Colgroup && t.atom != atom.Col:
		b.giveUp()
	}
}

// closeTablePart closes all from a place on. Formatting ends with its cell, and is not opened again.
func (b *builder) closeTablePart(place int) {
	if slices.ContainsFunc(b.open[place:], func(e element) bool { return e.traits.has(marker) }) {
		b.giveUp()
	}
	b.open = b.open[:place]
}

// hasQuirks reports whether the page is in quirks mode, where a table may stand in a paragraph. The
// library knows which doctypes mean that.
func (b *builder) hasQuirks() bool {
	if b.isQuirky == nil {
		probe, err := parseWithRepairs(slices.Concat(b.doctype, []byte("<p><table>")))
		b.isQuirky = new(err == nil && probe.LastChild.LastChild.LastChild.DataAtom == atom.P)
	}
	return *b.isQuirky
}
