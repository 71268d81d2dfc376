package htmltree

import (
	"slices"

	"golang.org/x/net/html/atom"
)

// These are the builder's rules for tags in the body: section 13.2.6.4.7.

func (b *builder) start(e element) {
	if b.isBeforeBody() && b.startBeforeBody(e) {
		return
	}
	switch top := b.top(); {
	case top.traits.has(foreign):
		b.startForeign(e, top.Namespace)
	case e.traits.has(tablePart):
		b.startTablePart(e)
	case e.traits.has(rare), top.traits.has(tableFrame) && !mayStandBetweenRows(e, top):
		b.giveUp()
	case e.DataAtom == atom.Svg, e.DataAtom == atom.Math:
		b.startForeign(e, e.Data)
	case e.DataAtom == atom.Html, e.DataAtom == atom.Head, e.DataAtom == atom.Body:
		b.startAgain(e)
	default:
		b.makeRoomFor(e)
		b.insert(e)
	}
}

// startAgain takes the start tag of an element that a page has only once.
func (b *builder) startAgain(e element) {
	switch {
	case b.templates > 0:
		b.giveUp()
	case e.DataAtom == atom.Html:
		b.addAttributes(b.root, e.Attr)
	case e.DataAtom == atom.Body:
		b.addAttributes(b.body, e.Attr)
	}
}

// makeRoomFor closes the elements whose end a start tag implies.
func (b *builder) makeRoomFor(e element) {
	if b.isMisplaced(e) {
		b.giveUp()
	}
	switch e.DataAtom {
	case atom.Li:
		b.closeItem(atom.Li, atom.Li)
	case atom.Dd, atom.Dt:
		b.closeItem(atom.Dd, atom.Dt)
	case atom.Option, atom.Optgroup:
		b.closeOption(e)
	case atom.Form:
		b.form = e.Node
	case atom.Table:
		if p := b.findParagraph(); p > 0 && !b.hasQuirks() {
			b.close(p)
		}
	}
	if e.traits.has(block) {
		b.close(b.findParagraph())
	}
	if e.traits.has(heading) && b.top().traits.has(heading) {
		b.pop()
	}
}

// isMisplaced reports whether an element may not stand inside those that are open.
func (b *builder) isMisplaced(e element) bool {
	switch e.DataAtom {
	case atom.A, atom.Nobr, atom.Button:
		return b.find(e.DataAtom, 0) > 0
	case atom.Select, atom.Input, atom.Hr:
		return b.find(atom.Select, boundary) > 0
	case atom.Form:
		return b.form != nil || b.templates > 0
	case atom.Rb, atom.Rp, atom.Rt, atom.Rtc:
		return b.top().DataAtom != atom.Ruby
	}
	return false
}

// findParagraph returns the place of the <p> that a block would close, or 0.
func (b *builder) findParagraph() int { return b.findOutside(atom.P, atom.Button) }

// findOutside is find within the boundaries, and not past the fence either.
func (b *builder) findOutside(a, fence atom.Atom) int {
	place := b.find(a, boundary)
	if place > 0 && b.find(fence, boundary) > place {
		return 0
	}
	return place
}

// closeItem closes the last item of the innermost list, if it is of either kind.
func (b *builder) closeItem(one, other atom.Atom) {
	for i := len(b.open) - 1; i > 0; i-- {
		switch b.open[i].DataAtom {
		case one, other:
			b.close(i)
			return
		case atom.Address, atom.Div, atom.P:
			continue
		}
		if b.open[i].traits.has(special) {
			return
		}
	}
}

func (b *builder) closeOption(next element) {
	if b.top().DataAtom == atom.Option {
		b.pop()
	}
	parent := b.top().DataAtom
	isInList := parent == atom.Select || parent == atom.Datalist
	isInGroup := parent == atom.Optgroup && next.DataAtom == atom.Option
	if !isInList && !isInGroup {
		b.giveUp()
	}
}

func (b *builder) end(t *tag) {
	switch top := b.top(); {
	case b.isBeforeBody():
		b.endBeforeBody(t)
	case top.traits.has(foreign):
		b.endForeign(t)
	case t.traits.has(tablePart), t.atom == atom.Table:
		b.endTablePart(t)
	case top.traits.has(tableFrame), top.DataAtom == atom.Template && t.atom != atom.Template:
		b.giveUp()
	case t.traits.has(formatting | marker), t.atom == atom.Form:
		b.endNested(t)
	default:
		b.endOther(t)
	}
}

// endNested takes an end tag that the standard has repairs for, unless it nests well.
func (b *builder) endNested(t *tag) {
	place := b.find(t.atom, 0)
	isOneOfSeveral := slices.ContainsFunc(b.open[:place], func(e element) bool { return e.DataAtom == t.atom })
	if place != b.find(t.atom, special) || isOneOfSeveral && b.top().DataAtom != t.atom {
		b.giveUp()
	}
	switch {
	case t.atom == atom.Template && place > 0:
		b.templates--
	case t.atom == atom.Form && b.templates == 0:
		isLast := b.top().Node == b.form
		if place > 0 && !isLast {
			b.giveUp()
		}
		b.form = nil
	}
	b.close(place)
}

func (b *builder) endOther(t *tag) {
	switch {
	case t.atom == atom.Body, t.atom == atom.Html:
		b.endBody(t)
	case t.atom == atom.Br:
		b.insert(b.implied(atom.Br))
	case t.atom == atom.P:
		if b.findParagraph() == 0 {
			b.push(b.implied(atom.P))
		}
		b.close(b.findParagraph())
	case t.atom == atom.Li:
		b.close(min(b.findOutside(atom.Li, atom.Ul), b.findOutside(atom.Li, atom.Ol)))
	case t.traits.has(heading):
		b.close(b.findAny(heading, boundary))
	case t.traits.has(block), t.atom == atom.Button, t.atom == atom.Select:
		b.close(b.find(t.atom, boundary))
	case t.atom != 0:
		b.close(b.find(t.atom, special))
	default:
		b.close(b.findNamed(lowerCase(string(t.name))))
	}
}

// endBody closes nothing: whatever follows still goes into the body, except for comments.
func (b *builder) endBody(t *tag) {
	switch {
	case b.find(atom.Body, boundary) == 0:
	case t.atom == atom.Body:
		b.commentsGoTo = b.root
	default:
		b.commentsGoTo = b.root.Parent
	}
}

// findNamed returns the place of an open element that the standard does not know, or 0.
func (b *builder) findNamed(name string) int {
	for i := len(b.open) - 1; !b.open[i].traits.has(special); i-- {
		if b.open[i].Data == name {
			return i
		}
	}
	return 0
}
