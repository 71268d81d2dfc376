package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/read/html"
)

// A crawler meets pages that a benchmark has few of: those whose markup gives no hints, and short
// articles beside long notices. Variants of the real pages stand in for them.

const variantWeight = 0.3

func addVariants(pages []*page) error {
	random := rand.New(rand.NewPCG(2, 2))
	for _, p := range pages {
		bare := p.without(func(int) bool { return false })
		bare.layout.ForgetHints()
		p.variants = []*page{bare}
		if p.kind != "article" || p.layout.Document().Headline == "" {
			continue
		}
		noticed, err := p.withNotice(random)
		if err != nil {
			return fmt.Errorf("page %s with a notice: %w", p.name, err)
		}
		if random.IntN(2) == 0 {
			noticed = noticed.withoutTemplate(p)
		}
		p.variants = append(p.variants, p.shortened(random), noticed.shortened(random))
	}
	return nil
}

// without returns a variant that lacks some blocks. It asks about each once, in order.
func (p *page) without(drop func(block int) bool) *page {
	variant := &page{weight: variantWeight * p.weight}
	variant.layout = p.layout.Without(func(i int) bool {
		if drop(i) {
			return true
		}
		variant.labels = append(variant.labels, p.labels[i])
		return false
	})
	return variant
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

// withoutTemplate returns a variant with only the headline, the main text and the notice.
func (p *page) withoutTemplate(original *page) *page {
	doc := p.layout.Document()
	variant := p.without(func(i int) bool {
		text := doc.Blocks[i].Text
		return p.labels[i] < 0.5 && text != doc.Headline && !strings.HasPrefix(text, noticeStart)
	})
	variant.weight = original.weight
	return variant
}

const noticeStart = "Notice to readers "

var bodyTag = regexp.MustCompile(`(?i)<body[^>]*>`)

// withNotice returns the page with a long text before or after everything else. The model reads no
// words, so the page's own paragraphs, each with a new start, serve as that text.
func (p *page) withNotice(random *rand.Rand) (*page, error) {
	classes := []string{"", "", "", "comments", "sidebar", "consent", "footer"}
	notice := fmt.Sprintf("<div class=%q>", classes[random.IntN(len(classes))])
	paragraphs := 0
	most := 2 + random.IntN(30)
	for i, b := range p.layout.Document().Blocks {
		if p.labels[i] > 0.5 && len(b.Text) > 150 && paragraphs < most {
			notice += "<p>" + noticeStart + strings.ReplaceAll(b.Text, "<", " ") + "</p>"
			paragraphs++
		}
	}
	notice += "</div>"

	source := p.source + notice
	labels := slices.Concat(p.labels, make([]float32, paragraphs))
	if body := bodyTag.FindStringIndex(p.source); body != nil && random.IntN(2) == 0 {
		source = p.source[:body[1]] + notice + p.source[body[1]:]
		labels = slices.Concat(make([]float32, paragraphs), p.labels)
	}
	layout, err := html.Lay([]byte(source), "text/html; charset=utf-8", html.Selectors{})
	if err != nil {
		return nil, err
	}
	if len(layout.Document().Blocks) != len(labels) {
		return p, nil // Broken markup swallowed the notice.
	}
	return &page{layout: layout, labels: labels, weight: p.weight}, nil
}
