package web

import (
	"regexp"
	"slices"

	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/query/products"
)

// offered is the products of the stored pages.
type offered struct {
	All    []query.Product
	Unread int // pages without a stored body
}

// card is a product on the screen.
type card struct {
	Title    string
	Shops    int
	Listings []listing
}

// listing is an offer, with those in which its shop says the same again.
type listing struct {
	query.Offer
	Repeats excerpt[query.Offer]
	Reasons []phrase // the parts of the score
}

// phrase is a piece of text in one direction.
type phrase struct {
	Text          string
	IsRightToLeft bool
}

func showProducts(r *request) (paged[card, offered], error) {
	o, err := r.server.products.get(r, func(v query.View) offered {
		found, unread := v.Offers()
		return offered{All: query.GroupOffers(found, products.Match(found)), Unread: unread}
	})
	var cards []card
	for _, p := range from(r, o.All) {
		cards = append(cards, card{Title: p[0].Title, Shops: p.Shops(), Listings: foldRepeats(p)})
	}
	return screen(r, o, cards, len(o.All)), err
}

// foldRepeats keeps a row for each price and variant of a shop. The offer that matched another shop's leads it.
func foldRepeats(p query.Product) (listings []listing) {
	const mostRepeats = 20
	places := map[[3]string]int{}
	var folds [][]query.Offer
	for _, o := range p {
		key := [3]string{o.Shop, o.Price, o.Variant}
		if _, ok := places[key]; !ok {
			places[key] = len(folds)
			folds = append(folds, nil)
		}
		folds[places[key]] = append(folds[places[key]], o)
	}
	for _, fold := range folds {
		at := max(slices.IndexFunc(fold, func(o query.Offer) bool { return o.Basis != string(products.Repeat) }), 0)
		l := listing{Offer: fold[at], Reasons: byDirection(fold[at].Parts)}
		l.Repeats = excerptOf(slices.Delete(fold, at, at+1), mostRepeats)
		if len(fold) > 1 && l.Basis == string(products.Repeat) {
			l.Partner = nil // The fold says as much.
		}
		listings = append(listings, l)
	}
	return listings
}

const rightToLeftWord = `[^\s,]*[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}\p{Adlam}][^\s,]*`

var rightToLeft = regexp.MustCompile(rightToLeftWord + `(?: ` + rightToLeftWord + `)*`)

// byDirection sets apart the words that run from right to left. Else they would draw the points
// after them to their other side, where these seem to be another reason's.
func byDirection(text string) (phrases []phrase) {
	end := 0
	for _, at := range rightToLeft.FindAllStringIndex(text, -1) {
		phrases = append(phrases, phrase{Text: text[end:at[0]]}, phrase{Text: text[at[0]:at[1]], IsRightToLeft: true})
		end = at[1]
	}
	return append(phrases, phrase{Text: text[end:]})
}
