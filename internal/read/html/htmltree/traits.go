package htmltree

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// trait is a set of the standard's categories of elements.
type trait uint32

const (
	special    trait = 1 << iota // An end tag without a rule of its own does not reach past it.
	formatting                   // It is opened again if something else closes it.
	marker                       // Formatting from outside is not opened again inside it.
	boundary                     // No end tag but a table's reaches past it.
	void                         // It has no content and no end tag.
	rawText                      // Outside SVG and MathML, its content is not read as markup.
	block                        // It closes an open <p>.
	heading
	metadata   // It may stand in the head.
	tablePart  // It is ignored outside a table.
	tableFrame // It holds only parts of a table.
	section    // of a table
	breaksOut  // It ends SVG or MathML.
	rare       // Its rules are not worth having twice.
	foreign    // It is of SVG or MathML.
)

func (t trait) has(traits trait) bool { return t&traits != 0 }

var traitsOf = func() map[atom.Atom]trait {
	const (
		headings = `h1 h2 h3 h4 h5 h6`
		blocks   = `address article aside blockquote center dd details dir div dl dt fieldset figcaption figure footer form
			header hgroup hr li listing main menu nav ol p pre section summary ul ` + headings
		voids    = `area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr`
		rawTexts = `iframe noembed noframes plaintext script style textarea title xmp`
		parts    = `caption col colgroup tbody td tfoot th thead tr`
		bounds   = `applet caption html marquee object select table td template th`
		styles   = `b big code em font i nobr s small strike strong tt u`
	)
	traits := map[atom.Atom]trait{}
	for t, lists := range map[trait][]string{
		special:    {blocks, voids, rawTexts, parts, bounds, `body button frameset head noscript`},
		formatting: {styles, `a`},
		marker:     {`applet marquee object template`},
		boundary:   {bounds},
		void:       {voids},
		rawText:    {rawTexts},
		block:      {blocks, `dialog search`},
		heading:    {headings},
		metadata:   {`base basefont bgsound link meta noframes script style template title`},
		tablePart:  {parts},
		tableFrame: {`colgroup table tbody tfoot thead tr`},
		section:    {`tbody tfoot thead`},
		breaksOut: {headings, styles, `blockquote body br center dd div dl dt embed head hr img li listing menu meta ol p pre
			ruby span sub sup table ul var`},
		rare: {`applet frame frameset image marquee plaintext xmp`},
	} {
		for name := range strings.FieldsSeq(strings.Join(lists, " ")) {
			traits[atom.Lookup([]byte(name))] |= t
		}
	}
	return traits
}()

// IsVoid reports whether an element has no content and no end tag.
func IsVoid(element atom.Atom) bool { return traitsOf[element].has(void) }
