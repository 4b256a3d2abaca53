package scwapi

import (
	"context"
	"fmt"
	"time"
)

const (
	firstSettle = 10 * time.Millisecond
	maxRereads  = 8
	// tieMargin is how far from an item another of the same age is looked for.
	tieMargin = 6
)

// otherPageSizes put the page boundaries somewhere new on each read.
var otherPageSizes = [maxRereads]int{83, 97, 71, 89, 61, 79, 53, 67}

// reread completes a listing that changed while it was read. found holds what the first read gave.
//
// Deletions only move items down, so none can slip past a read that goes from the last page to the
// first. If that read shows an item twice, either a deletion moved it or a tie put it in the place of
// its twin, and the totals cannot tell which. So the listing is read with other page sizes, until
// each such item has been seen with its neighbours and the count is met.
func reread[T Item](ctx context.Context, p *pager[T], first []page[T], found *itemSet[T]) ([]T, error) {
	backwards, err := readFromTheEnd(ctx, p, first, found)
	if err != nil {
		return nil, err
	}

	suspects := seenTwice(backwards)
	previousTotal, total := first[0].total, backwards[0].total

	for round := 0; ; round++ {
		// Of two totals, the earlier counts what was deleted since, and the later what was added.
		expected := min(previousTotal, total)
		isShort := len(found.items) < expected

		switch {
		case !isShort && (len(suspects) == 0 || round == maxRereads):
			return found.items, nil
		case round == maxRereads:
			return nil, p.neverSettled(fmt.Sprintf("the API counts %d but its pages hold %d", expected, len(found.items)))
		case isShort:
			if err := p.letSettle(ctx, round); err != nil {
				return nil, err
			}
		}

		pages, err := p.readAll(ctx, otherPageSize(first, round))
		if err != nil {
			return nil, err
		}

		found.add(pages)
		suspects = stillNearABoundary(pages, suspects)
		previousTotal, total = total, pages[0].total
	}
}

// readFromTheEnd reads the listing backwards, and adds it to found. In the few listings that come
// newest first, an addition moves items up, so a read that meets one is made again.
func readFromTheEnd[T Item](ctx context.Context, p *pager[T], pages []page[T], found *itemSet[T]) ([]page[T], error) {
	for round := range maxRereads {
		var err error
		pages, err = p.readBackwards(ctx, pages)
		if err != nil {
			return nil, err
		}

		head := pages[0].items
		grewAtTheHead := len(head) > 0 && len(pages) > 1 && !found.has(head[0])
		found.add(pages)
		if !grewAtTheHead {
			return pages, nil
		}

		if err := p.letSettle(ctx, round); err != nil {
			return nil, err
		}
	}

	return nil, p.neverSettled("new items kept shifting its pages")
}

// otherPageSize stays under any cap that the first read met.
func otherPageSize[T any](first []page[T], round int) int {
	full := len(first[0].items)
	if len(first) == 1 || full < 2*tieMargin {
		full = pageSize
	}

	return min(full, pageSize) * otherPageSizes[round] / pageSize
}

// seenTwice returns the keys of the items that are on two pages.
func seenTwice[T Item](pages []page[T]) map[string]bool {
	pageOf := make(map[string]int, countItems(pages))
	twice := map[string]bool{}
	for number, page := range pages {
		for _, item := range page.items {
			if earlier, known := pageOf[item.Key()]; known && earlier != number {
				twice[item.Key()] = true
			}

			pageOf[item.Key()] = number
		}
	}

	return twice
}

// stillNearABoundary returns the suspects that these pages did not show with neighbours on both sides.
func stillNearABoundary[T Item](pages []page[T], suspects map[string]bool) map[string]bool {
	near := map[string]bool{}
	for number, page := range pages {
		for i, item := range page.items {
			nearStart := i < tieMargin && number > 0
			nearEnd := i >= len(page.items)-tieMargin && number < len(pages)-1
			if suspects[item.Key()] && (nearStart || nearEnd) {
				near[item.Key()] = true
			}
		}
	}

	return near
}

func (p *pager[T]) letSettle(ctx context.Context, round int) error {
	if Sleep(ctx, backoff(firstSettle, round)) != nil {
		return p.listing.Page(1, pageSize).stopped(ctx)
	}

	return nil
}

func (p *pager[T]) neverSettled(problem string) error {
	return p.listing.failure(
		fmt.Sprintf("the listing never settled in %d reads: %s", maxRereads, problem),
		"try again when the account is quieter",
	)
}
