package web

import (
	"maps"
	"strconv"
)

const pageSize = 50

// paged is one screen of a list.
type paged[T, Head any] struct {
	Head           Head
	Items          []T
	Previous, Next string
	First          string // set when the screen lies past the end
}

// screen makes a screen of the items from the request's offset on, of which one more than fits is enough.
func screen[T, Head any](r *request, head Head, items []T) paged[T, Head] {
	p := paged[T, Head]{Head: head, Items: items[:min(len(items), pageSize)]}
	link := func(page int) string {
		params := maps.Clone(r.params)
		params.Set("page", strconv.Itoa(page))
		return "?" + params.Encode()
	}
	switch {
	case r.offset > 0 && len(items) == 0:
		p.First = link(1)
	case r.offset > 0:
		p.Previous = link(r.offset / pageSize)
	}
	if len(items) > pageSize {
		p.Next = link(r.offset/pageSize + 2)
	}
	return p
}

// from returns what [screen] needs of a whole list.
func from[T any](r *request, items []T) []T {
	return items[min(r.offset, len(items)):min(r.offset+pageSize+1, len(items))]
}
