package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/html"
)

// A crawler meets pages that a benchmark has few of: those whose markup gives no hints, stubs, and short
// articles beside long notices. Variants of the real pages stand in for them.

const variantWeight = 0.3

func addVariants(pages []*page) error {
	random := rand.New(rand.NewPCG(2, 2))
	for _, p := range pages {
		bare := p.without(func(int) bool { return false })
		bare.layout.ForgetHints()
		p.variants = []*page{bare}
		if p.kind == "forum" || p.kind == "documentation" || p.kind == p.site || p.kind == "article" && random.IntN(3) == 0 {
			p.variants = append(p.variants, p.terse(random))
		}
		if p.kind != "article" || p.layout.Document().Headline == "" {
			continue
		}
		noticed, err := p.withNotice(random)
		if err != nil {
			return err
		}
		if random.IntN(2) == 0 {
			noticed = noticed.withoutTemplate(p)
		}
		p.variants = append(p.variants, p.shortened(random), noticed.shortened(random))
	}
	return nil
}

// cut returns a variant with each block cut to a size, and left out at 0. It asks about each once, in order.
func (p *page) cut(size func(block int) int) *page {
	variant := &page{weight: variantWeight * p.weight}
	variant.layout = p.layout.Cut(func(i int) int {
		size := size(i)
		if size > 0 {
			variant.labels = append(variant.labels, p.labels[i])
		}
		return size
	})
	return variant
}

// without returns a variant that lacks some blocks.
func (p *page) without(drop func(block int) bool) *page {
	return p.cut(func(i int) int {
		if drop(i) {
			return 0
		}
		return math.MaxInt
	})
}

// terse returns a variant whose main text is a few short lines, like that of a stub or a ticket.
func (p *page) terse(random *rand.Rand) *page {
	doc := p.layout.Document()
	left := 1 + random.IntN(6) // blocks
	return p.cut(func(i int) int {
		if p.labels[i] < 0.5 || doc.Blocks[i].Text == doc.Headline {
			return math.MaxInt
		}
		if left == 0 {
			return 0
		}
		if len(doc.Blocks[i].Text) > 60 {
			left--
		}
		return 10 + random.IntN(70) // bytes
	})
}

// shortened returns a variant whose main text ends after a few paragraphs.
func (p *page) shortened(random *rand.Rand) *page {
	left := 300 + random.IntN(1200) // bytes
	blocks := p.layout.Document().Blocks
	return p.without(func(i int) bool {
		if p.labels[i] < 0.5 || blocks[i].Text == p.layout.Document().Headline {
			return false
		}
		isPastEnd := left < 0
		left -= len(blocks[i].Text)
		return isPastEnd
	})
}

// withoutTemplate returns a variant with only the headline, the main text and the filler.
func (p *page) withoutTemplate(original *page) *page {
	doc := p.layout.Document()
	variant := p.without(func(i int) bool {
		text := doc.Blocks[i].Text
		return p.labels[i] < 0.5 && text != doc.Headline && !strings.HasPrefix(text, fillerStart)
	})
	variant.weight = original.weight
	return variant
}

const fillerStart = "Notice to readers "

var bodyTag = regexp.MustCompile(`(?i)<body[^>]*>`)

// withNotice returns the page with a long text before or after everything else.
func (p *page) withNotice(random *rand.Rand) (*page, error) {
	classes := []string{"", "", "", "comments", "sidebar", "consent", "footer"}
	notice := fmt.Sprintf("<div class=%q>", classes[random.IntN(len(classes))])
	for _, text := range p.filler(2 + random.IntN(30)) {
		notice += "<p>" + text + "</p>"
	}
	at := len(p.source)
	if body := bodyTag.FindStringIndex(p.source); body != nil && random.IntN(2) == 0 {
		at = body[1]
	}
	return p.with(notice+"</div>", at)
}

// filler returns paragraphs to put into a page. The model reads no words, so the page's own serve, with a new start.
func (p *page) filler(most int) (texts []string) {
	for i, b := range p.layout.Document().Blocks {
		if p.labels[i] > 0.5 && len(b.Text) > 150 && len(texts) < most {
			texts = append(texts, fillerStart+strings.ReplaceAll(b.Text, "<", " "))
		}
	}
	return texts
}

// with returns the page with some markup of filler at a byte of its source.
func (p *page) with(markup string, at int) (*page, error) {
	layout, err := html.Lay([]byte(p.source[:at]+markup+p.source[at:]), "text/html; charset=utf-8", html.Selectors{})
	if err != nil {
		return nil, fmt.Errorf("page %s with filler: %w", p.name, err)
	}
	blocks := layout.Document().Blocks
	first := slices.IndexFunc(blocks, func(b document.Block) bool { return strings.HasPrefix(b.Text, fillerStart) })
	if first < 0 || first > len(p.labels) || len(blocks) < len(p.labels) {
		return p, nil // Broken markup swallowed the filler.
	}
	labels := slices.Insert(slices.Clone(p.labels), first, make([]float32, len(blocks)-len(p.labels))...)
	return &page{layout: layout, labels: labels, weight: p.weight}, nil
}
