package htmltree

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// These are the builder's rules for SVG and MathML with no HTML inside: section 13.2.6.5.

func (b *builder) startForeign(e element, namespace string) {
	if e.traits.has(breaksOut) || holdsHTML(b.top().Node) {
		b.giveUp()
	}
	e.Namespace = namespace
	e.traits = foreign
	if name := svgElements[e.Data]; name != "" && namespace == "svg" {
		e.Data = name
		e.DataAtom = atom.Lookup([]byte(name))
	}
	for i, a := range e.Attr {
		e.Attr[i] = foreignAttribute(a, namespace)
	}
	b.push(e)
	if b.tag.isSelfClosed {
		b.pop()
	}
}

func (b *builder) endForeign(t *tag) {
	for i := len(b.open) - 1; b.open[i].traits.has(foreign); i-- {
		if bytes.EqualFold(t.name, []byte(b.open[i].Data)) {
			b.close(i)
			return
		}
	}
	b.giveUp()
}

// holdsHTML reports whether the elements in a foreign one may be HTML again.
func holdsHTML(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Desc, atom.ForeignObject, atom.Title:
		return n.Namespace == "svg"
	case atom.AnnotationXml, atom.Mi, atom.Mn, atom.Mo, atom.Ms, atom.Mtext:
		return n.Namespace == "math"
	}
	return false
}

// foreignAttribute gives an attribute the capitals and the namespace that it has in XML.
func foreignAttribute(a html.Attribute, namespace string) html.Attribute {
	switch a.Key {
	case "xlink:actuate", "xlink:arcrole", "xlink:href", "xlink:role", "xlink:show", "xlink:title", "xlink:type",
		"xml:lang", "xml:space", "xmlns:xlink":
		a.Namespace, a.Key, _ = strings.Cut(a.Key, ":")
	}
	if key := foreignAttributes[namespace][a.Key]; key != "" {
		a.Key = key
	}
	return a
}

func byLowerCase(names string) map[string]string {
	spellings := map[string]string{}
	for name := range strings.FieldsSeq(names) {
		spellings[strings.ToLower(name)] = name
	}
	return spellings
}

var svgElements = byLowerCase(`altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath
	feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
	feDistantLight feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode feMorphology
	feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence foreignObject glyphRef linearGradient
	radialGradient textPath`)

var foreignAttributes = map[string]map[string]string{
	"math": byLowerCase(`definitionURL`),
	"svg": byLowerCase(`attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits diffuseConstant
		edgeMode filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength keyPoints keySplines
		keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth maskContentUnits maskUnits
		numOctaves pathLength patternContentUnits patternTransform patternUnits pointsAtX pointsAtY pointsAtZ
		preserveAlpha preserveAspectRatio primitiveUnits refX refY repeatCount repeatDur requiredExtensions
		requiredFeatures specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles
		surfaceScale systemLanguage tableValues targetX targetY textLength viewBox viewTarget xChannelSelector
		yChannelSelector zoomAndPan`),
}
