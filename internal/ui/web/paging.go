package web

import (
	"maps"
	"strconv"
)

const pageSize = 50

// paged is one screen of a list.
type paged[T, Head any] struct {
	Head            Head
	Items           []T
	From, To, Total int // the numbers of its first and last items, from 1, and of all
	Previous, Next  string
	First           string // set when the screen lies past the end
}

// screen makes a screen of the items at the request's offset, in a list of total items.
func screen[T, Head any](r *request, head Head, items []T, total int) paged[T, Head] {
	p := paged[T, Head]{Head: head, Items: items, From: r.offset + 1, To: r.offset + len(items), Total: total}
	link := func(page int) string {
		params := maps.Clone(r.params)
		params.Set("page", strconv.Itoa(page))
		return "?" + params.Encode()
	}
	switch {
	case r.offset > 0 && r.offset >= total:
		p.First = link(1)
	case r.offset > 0:
		p.Previous = link(r.offset / pageSize)
	}
	if r.offset+pageSize < total {
		p.Next = link(r.offset/pageSize + 2)
	}
	return p
}

// screenOf makes a screen of a whole list.
func screenOf[T, Head any](r *request, head Head, all []T) paged[T, Head] {
	return screen(r, head, from(r, all), len(all))
}

// from returns the items of a whole list that are on the request's screen.
func from[T any](r *request, items []T) []T {
	return items[min(r.offset, len(items)):min(r.offset+pageSize, len(items))]
}

// excerpt is the start of a list that has no further screens.
type excerpt[T any] struct {
	Items []T
	Rest  int
}

// Total counts the whole list.
func (e excerpt[T]) Total() int { return len(e.Items) + e.Rest }

func excerptOf[T any](all []T, most int) excerpt[T] {
	return excerpt[T]{Items: all[:min(len(all), most)], Rest: max(0, len(all)-most)}
}
