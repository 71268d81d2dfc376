package products

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// longestPrice is in bytes. A longer text is about prices.
const longestPrice = 39

// These match a class or an id.
var (
	formerName  = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:old|was|before|previous|compare|strike|crossed|line-through|original|rrp|msrp|uvp|list[-_]?price)`)
	rateName    = regexp.MustCompile(`(?i)(?:unit|base)[-_]?price|price[-_]*(?:per|unit)|per[-_]?(?:unit|kg)|grundpreis|install?ment|monthly`)
	besideName  = regexp.MustCompile(`(?i)saving|discount|shipping|delivery|sr-only|screen-reader|visually-hidden|offscreen|clipped|filter`)
	currentName = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:sale|special|current|now|final)`)
	regularName = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:regular|normal|standard|retail|list|full)`)
	foreignName = regexp.MustCompile(`(?i)mini-?_?cart|cart[-_]?(?:price|total|drawer|item|summary)|^cart$|basket|related|upsell|cross-?sell|` +
		`recommend|similar|carousel|recently|also-|bundle|accessor`)
)

// otherLabel matches the words before an amount that is not the price.
var otherLabel = regexp.MustCompile(`(?i)(?:^|\PL)(?:was|rrp|msrp|uvp|statt|list price|compare at|save|shipping|delivery)\PL*$`)

func names(n *html.Node) string {
	return strings.TrimSpace(attribute(n, "class") + " " + attribute(n, "id"))
}

func isStruck(n *html.Node) bool {
	return n.Data == "del" || n.Data == "s" || n.Data == "strike" || strings.Contains(attribute(n, "style"), "line-through") ||
		formerName.MatchString(names(n))
}

// isOtherPrice reports whether an element, or one closely around it, is crossed out or holds a rate.
func isOtherPrice(n *html.Node) bool {
	const reach = 3
	for i := 0; i < reach && n != nil; i++ {
		if isStruck(n) || i < reach-1 && rateName.MatchString(names(n)) {
			return true
		}
		n = n.Parent
	}
	return false
}

// shownPrice returns the price that a page shows for its own product, or "". That is the first after
// the headline, or else the last before it, that is neither a former price nor another thing's.
func shownPrice(page *goquery.Document) (price string) {
	headline := page.Find("h1").Nodes
	holdsHeadline := map[*html.Node]bool{}
	if len(headline) > 0 {
		for n := range headline[0].Ancestors() {
			holdsHeadline[n] = true
		}
	}
	isPast := len(headline) == 0
	var walk func(*html.Node) (isFinal bool)
	walk = func(parent *html.Node) bool {
		for n := range parent.ChildNodes() {
			isPast = isPast || n.Data == "h1"
			if n.Type != html.ElementNode || !holdsHeadline[n] && isAboutOthers(n) {
				continue
			}
			if found := priceIn(n); found != "" {
				price = cmp.Or(reducedBeside(n), found)
				if isPast {
					return true
				}
			} else if walk(n) {
				return true
			}
		}
		return false
	}
	walk(page.Get(0))
	return price
}

func isAboutOthers(n *html.Node) bool {
	switch n.Data {
	case "nav", "header", "footer", "aside", "a", "template", "select":
		return true
	}
	return isNoPrice(n) || foreignName.MatchString(names(n)) || has(n, "hidden")
}

func isNoPrice(n *html.Node) bool {
	return isStruck(n) || besideName.MatchString(names(n)) || rateName.MatchString(names(n))
}

// reducedBeside returns the price that follows an element's and replaces it, or "".
func reducedBeside(n *html.Node) string {
	if currentName.MatchString(names(n)) {
		return ""
	}
	regular := ParsePrice(priceIn(n), "").Amount
	for next := n.NextSibling; next != nil; next = next.NextSibling {
		replaces := currentName.MatchString(names(next)) || regularName.MatchString(names(n))
		if text := priceIn(next); replaces && text != "" && !isAboutOthers(next) && ParsePrice(text, "").Amount < regular {
			return text
		}
	}
	return ""
}

// isLabelledOther reports whether the words before an element's first figure, or else those before it, call it another amount.
func isLabelledOther(n *html.Node, text string) bool {
	label := text[:max(strings.IndexFunc(text, func(r rune) bool { return unicode.IsDigit(r) || isSymbol(r) }), 0)]
	for before := n.PrevSibling; before != nil && strings.TrimSpace(label) == ""; before = before.PrevSibling {
		label = textWithout(before, isStruck)
		if before.Type == html.TextNode {
			label = before.Data
		}
	}
	return len(label) <= longestPrice && !strings.ContainsFunc(label, unicode.IsDigit) && otherLabel.MatchString(label)
}

// priceIn returns the text of an element that is named as a price, if it is one. Of two, it takes the current one.
func priceIn(n *html.Node) string {
	if !strings.Contains(strings.ToLower(names(n)), "price") {
		return ""
	}
	if text := textWithout(n, isNoPrice); isPrice(text) && !isLabelledOther(n, text) {
		return text
	}
	for inner := range n.ChildNodes() {
		if text := textWithout(inner, isNoPrice); currentName.MatchString(names(inner)) && !isNoPrice(inner) && isPrice(text) {
			return text
		}
	}
	return ""
}

func isPrice(text string) bool { return len(text) <= longestPrice && looksLikePrice(text) }

// isListing reports whether a page shows more prices than a product and its carousel would.
func isListing(page *goquery.Document) bool {
	const most = 12
	listed := 0
	for _, n := range page.Find("[class*=price]:not([class*=price] *)").Nodes {
		if priceIn(n) != "" {
			listed++
		}
	}
	return listed > most
}
