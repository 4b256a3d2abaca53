package scwapi

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"
)

const (
	pageSize = 100
	maxPages = 10_000
)

// page is one reply of a listing.
type page[T any] struct {
	items []T
	total int
}

// pager reads the pages of one listing. What they add up to is for its callers to judge.
type pager[T any] struct {
	client  *Client
	listing Listing
	decode  func(*jsontext.Decoder) ([]T, error)
	same    func(a, b T) bool
	seen    func([]T) // may be nil
	// readsPastTheEnd asks for one more page when the last may not be the last.
	readsPastTheEnd bool
	// answered is set after the first page: from then on, a 501 is a failure and not an absent product.
	answered bool
}

func (p *pager[T]) read(ctx context.Context, number, size int) (page[T], error) {
	if number > maxPages {
		return page[T]{}, p.tooManyPages()
	}

	var read page[T]
	err := p.client.call(ctx, p.listing.Page(number, size), func(body []byte, header http.Header) (err error) {
		read = page[T]{}
		read.total, err = decodePage(body, header, p.listing.Key, func(decoder *jsontext.Decoder) (err error) {
			read.items, err = p.decode(decoder)
			return err
		})

		return err
	})

	if err == nil && p.seen != nil {
		p.seen(read.items)
	}

	return read, err
}

// readAll reads the first page, and then all the others side by side.
func (p *pager[T]) readAll(ctx context.Context, size int) ([]page[T], error) {
	first, err := p.read(ctx, 1, size)
	if err != nil && !p.answered {
		return nil, p.listing.markNotOffered(err)
	}
	if err != nil {
		return nil, err
	}

	p.answered = true
	pages := []page[T]{first}
	for count := p.pagesLeft(pages, size); count > 0; count = p.pagesLeft(pages, size) {
		more, err := p.readTogether(ctx, len(pages)+1, count, size)
		if err != nil {
			return nil, err
		}

		if p.repeats(more[0], pages[len(pages)-1]) {
			return p.afterRepeat(pages, size)
		}

		pages = append(pages, more...)
	}

	return pages, nil
}

// pagesLeft is how many more pages to ask for.
func (p *pager[T]) pagesLeft(pages []page[T], size int) int {
	first, last := pages[0], pages[len(pages)-1]
	if !p.listing.isPaged() || len(last.items) == 0 {
		return 0
	}

	// The total is trusted over a short page: the API may cap the size below what was asked.
	missing := first.total - countItems(pages)
	switch {
	case missing > 0:
		return (missing + len(first.items) - 1) / len(first.items)
	case missing < 0 && endsOnAFullPage(pages, size):
		return 1
	case p.readsPastTheEnd && mayGoOn(pages, size):
		return 1
	}

	return 0
}

func endsOnAFullPage[T any](pages []page[T], size int) bool {
	if len(pages) > 1 {
		size = min(size, len(pages[0].items))
	}

	return len(pages[len(pages)-1].items) >= max(size, 1)
}

// mayGoOn tells whether items may follow the last page: a total can lag, and without one a short
// page can be a capped one.
func mayGoOn[T any](pages []page[T], size int) bool {
	isUncounted := len(pages) == 1 && len(pages[0].items) > max(pages[0].total, 0)

	return isUncounted || endsOnAFullPage(pages, size)
}

func (p *pager[T]) repeats(next, previous page[T]) bool {
	return len(next.items) > 0 && slices.EqualFunc(next.items, previous.items, p.same)
}

// afterRepeat judges a listing whose next page was the same as its last.
func (p *pager[T]) afterRepeat(pages []page[T], size int) ([]page[T], error) {
	first := pages[0]

	// A few small listings have neither an order nor a total, and are not known to page at all.
	isUnpaged := p.listing.Dialect.Order == "" && first.total == noTotal && len(first.items) < size
	if len(pages) == 1 && isUnpaged {
		return pages, nil
	}

	problem := fmt.Sprintf("page %d repeats page %d", len(pages)+1, len(pages))

	return nil, p.listing.failure(problem, "the API, or a proxy, ignores the page number")
}

func (p *pager[T]) readTogether(ctx context.Context, first, count, size int) ([]page[T], error) {
	if first+count-1 > maxPages {
		return nil, p.tooManyPages()
	}

	pages := make([]page[T], count)
	err := p.each(ctx, count, func(ctx context.Context, i int) (err error) {
		pages[i], err = p.read(ctx, first+i, size)
		return err
	})

	return pages, err
}

// readBackwards reads one page at a time, from the last to the first, and returns them in their own
// order. The pages of an earlier read say where to look for the last.
func (p *pager[T]) readBackwards(ctx context.Context, earlier []page[T]) ([]page[T], error) {
	pages := make([]page[T], len(earlier)-1)
	full := max(len(earlier[0].items), 1)

	for {
		next, err := p.read(ctx, len(pages)+1, pageSize)
		if err != nil {
			return nil, err
		}

		if len(pages) > 0 && p.repeats(next, pages[len(pages)-1]) {
			return p.afterRepeat(pages, pageSize)
		}

		pages = append(pages, next)
		if len(next.items) < full || !p.listing.isPaged() {
			break
		}
	}

	for number := len(pages) - 1; number >= 1; number-- {
		var err error
		pages[number-1], err = p.read(ctx, number, pageSize)
		if err != nil {
			return nil, err
		}
	}

	return pages, nil
}

func (p *pager[T]) each(ctx context.Context, count int, do func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(p.client.options.Limiter.concurrency())
	for i := range count {
		group.Go(func() error { return do(ctx, i) })
	}

	return group.Wait()
}

func (p *pager[T]) tooManyPages() error {
	return p.listing.failure(fmt.Sprintf("the listing is over the limit of %d pages", maxPages), "narrow it by project")
}

func countItems[T any](pages []page[T]) int {
	count := 0
	for _, page := range pages {
		count += len(page.items)
	}

	return count
}

func joinPages[T any](pages []page[T]) []T {
	items := make([]T, 0, countItems(pages))
	for _, page := range pages {
		items = append(items, page.items...)
	}

	return items
}
