package scwapi

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Item is an element of a listing.
type Item interface {
	// Key is its id.
	Key() string
}

// List reads a whole collection, oldest first. An item that exists from the call to its return is in
// the result, once; if that cannot be shown, List fails.
//
// Oldest first, a creation only adds to the end. But a deletion moves every later item down, so that
// one can slip from a page not yet read into a page already read, and items of the same age can
// change places across a boundary. So the pages are read side by side and then checked, and a
// listing that moved is read again with more care, by reread.
//
// seen, if not nil, is shown pages as they arrive, from any goroutine, some of them twice.
func List[T Item](ctx context.Context, client *Client, listing Listing, seen func([]T)) ([]T, error) {
	p := newItemPager(client, listing, seen)

	pages, err := p.readAll(ctx, pageSize)
	if err != nil {
		return nil, err
	}

	found := newItemSet[T](countItems(pages))
	repeated := found.add(pages)
	if repeated > 0 || len(found.items) < pages[0].total {
		return reread(ctx, p, pages, found)
	}

	moved, err := boundariesMoved(ctx, p, pages, found.items)
	if err != nil {
		return nil, err
	}
	if moved {
		return reread(ctx, p, pages, found)
	}

	return found.items, nil
}

// ListUnchecked reads each page once, and so may miss an item of a collection that changes. It is for
// a caller that knows which ids to expect, and asks for the missing ones itself.
func ListUnchecked[T Item](ctx context.Context, client *Client, listing Listing) ([]T, error) {
	pages, err := newItemPager[T](client, listing, nil).readAll(ctx, pageSize)

	return joinPages(pages), err
}

func newItemPager[T Item](client *Client, listing Listing, seen func([]T)) *pager[T] {
	hasID := func(item *T) error {
		if (*item).Key() == "" {
			return fmt.Errorf("one of the reply's %s has no id", listing.Key)
		}

		return nil
	}

	return &pager[T]{
		client:  client,
		listing: listing,
		decode:  func(decoder *jsontext.Decoder) ([]T, error) { return decodeList(decoder, listing.Key, hasID) },
		same:    func(a, b T) bool { return a.Key() == b.Key() },
		seen:    seen,
	}
}

// boundariesMoved reads a few items on both sides of each page boundary, in one call, and tells
// whether any differ from those that the pages showed there. An end that may not be one counts as a
// boundary with nothing after it.
func boundariesMoved[T Item](ctx context.Context, p *pager[T], pages []page[T], items []T) (bool, error) {
	var boundaries []int
	position := 0
	for i, page := range pages {
		position += len(page.items)

		isFollowed := i < len(pages)-1 || mayGoOn(pages, pageSize)
		if len(page.items) > 0 && isFollowed && p.listing.isPaged() {
			boundaries = append(boundaries, position)
		}
	}

	moved := make([]bool, len(boundaries))
	err := p.each(ctx, len(boundaries), func(ctx context.Context, i int) error {
		size := straddlingSize(boundaries[i])
		start := boundaries[i] / size * size
		was := items[start:min(start+size, len(items))]

		now, err := p.read(ctx, start/size+1, size)
		moved[i] = !slices.EqualFunc(now.items, was, p.same)

		return err
	})

	return slices.Contains(moved, true), err
}

// straddlingSize is the smallest page size that puts two items or more on each side of a boundary.
func straddlingSize(boundary int) int {
	const margin = 2

	for size := 2 * margin; ; size++ {
		before := boundary % size
		if before >= min(margin, boundary) && size-before >= margin {
			return size
		}
	}
}

// itemSet holds each item once, in the order of first sight and as it was last seen.
type itemSet[T Item] struct {
	items []T
	index map[string]int
}

func newItemSet[T Item](capacity int) *itemSet[T] {
	return &itemSet[T]{items: make([]T, 0, capacity), index: make(map[string]int, capacity)}
}

// add returns how many of the items it already held.
func (s *itemSet[T]) add(pages []page[T]) (repeated int) {
	for _, page := range pages {
		for _, item := range page.items {
			if at, known := s.index[item.Key()]; known {
				s.items[at] = item
				repeated++

				continue
			}

			s.index[item.Key()] = len(s.items)
			s.items = append(s.items, item)
		}
	}

	return repeated
}

func (s *itemSet[T]) has(item T) bool {
	_, known := s.index[item.Key()]

	return known
}
