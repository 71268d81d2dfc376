package htmltree

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// These are the builder's rules for what comes before the body: sections 13.2.6.4.1 to 13.2.6.4.6.

// isBeforeBody is false inside a <template> in the head, which holds what a body may.
func (b *builder) isBeforeBody() bool { return b.body == nil && b.templates == 0 }

// startBeforeBody reports whether it has dealt with a start tag. If not, it has opened the body.
func (b *builder) startBeforeBody(e element) bool {
	if b.top().DataAtom == atom.Noscript && !staysInNoscript(e) {
		b.pop()
	}
	isAfterHead := b.head != nil && b.top().Node == b.root
	switch {
	case e.DataAtom == atom.Html && b.root == nil:
		b.root = e.Node
		b.push(e)
	case e.DataAtom == atom.Html:
		b.addAttributes(b.root, e.Attr)
	case e.DataAtom == atom.Head:
		b.openHead(e)
	case e.DataAtom == atom.Body:
		b.openBody(e)
	case e.DataAtom == atom.Template && isAfterHead, e.DataAtom == atom.Noscript && b.top().DataAtom == atom.Noscript:
		b.giveUp()
	case e.traits.has(metadata) && isAfterHead:
		b.open = append(b.open, element{Node: b.head})
		b.insert(e)
		b.pop()
	case e.traits.has(metadata), e.DataAtom == atom.Noscript && !isAfterHead:
		b.openHead(b.implied(atom.Head))
		b.insert(e)
	default:
		b.openBody(b.implied(atom.Body))
		return false
	}
	return true
}

// staysInNoscript reports whether a start tag leaves a <noscript> in the head open.
func staysInNoscript(e element) bool {
	switch e.DataAtom {
	case atom.Basefont, atom.Bgsound, atom.Link, atom.Meta, atom.Noframes, atom.Style, atom.Html, atom.Head, atom.Noscript:
		return true
	}
	return false
}

func (b *builder) endBeforeBody(t *tag) {
	switch t.atom {
	case atom.Noscript, atom.Head:
		if b.top().DataAtom == t.atom {
			b.pop()
		} else if b.head == nil {
			b.giveUp()
		}
	case atom.Body, atom.Html, atom.Br:
		b.giveUp()
	default:
		if b.root == nil {
			b.giveUp() // A later doctype would no longer count.
		}
	}
}

// textBeforeBody returns what is left of a text after its leading space. For that it opens the body.
func (b *builder) textBeforeBody(text string) string {
	rest := strings.TrimLeft(text, spaces)
	if rest != "" && b.top().DataAtom == atom.Noscript {
		b.pop()
	}
	if b.head != nil {
		b.addText(text[:len(text)-len(rest)])
	}
	if rest != "" {
		b.openBody(b.implied(atom.Body))
	}
	return rest
}

// openHead does nothing if there is a head already.
func (b *builder) openHead(head element) {
	if b.root == nil {
		b.push(b.implied(atom.Html))
		b.root = b.top().Node
	}
	if b.head == nil {
		b.head = head.Node
		b.push(head)
	}
}

func (b *builder) openBody(body element) {
	b.openHead(b.implied(atom.Head))
	for b.top().Node != b.root {
		b.pop()
	}
	b.body = body.Node
	b.push(body)
}

// addAttributes gives <html> or <body> those of a repeated start tag that it lacks.
func (b *builder) addAttributes(n *html.Node, attributes []html.Attribute) {
	for _, a := range attributes {
		if !hasAttribute(n.Attr, a.Key) {
			n.Attr = append(n.Attr, a)
		}
	}
	if len(n.Attr) > mostAttributes {
		b.giveUp()
	}
}

func hasAttribute(attributes []html.Attribute, key string) bool {
	return slices.ContainsFunc(attributes, func(a html.Attribute) bool { return a.Key == key })
}
