package scwapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	pageSize    = 100
	mostPages   = 10_000
	mostRounds  = 8
	firstSettle = 10 * time.Millisecond
)

// ErrNotOffered marks a listing whose product does not exist in that place. It is joined to the *Error.
var ErrNotOffered = errors.New("not offered there")

type notOffered struct{ error }

func (n notOffered) Unwrap() []error { return []error{n.error, ErrNotOffered} }

// List reads a whole collection, oldest first. An item that exists from the call to its return is in
// the result, once; if that cannot be shown, List fails.
//
// Oldest first, a creation only adds to the end, but a deletion moves every later item down, and one
// can slip from a page not yet read into a page already read. So once all pages are in, the last item
// of each must still be in its place. Where it is not, reading starts again from that page.
//
// seen, if not nil, is shown pages as they arrive, from any goroutine, some of them twice.
func List[T Item](ctx context.Context, client *Client, listing Listing, seen func([]T)) ([]T, error) {
	p := pager[T]{client: client, listing: listing, seen: seen}
	for round := 0; ; round++ {
		total, err := p.readOn(ctx)
		if err != nil {
			if round == 0 && len(p.pages) == 0 && StatusOf(err) == http.StatusNotImplemented {
				return nil, notOffered{err}
			}
			return nil, err
		}
		intact, err := p.intactPages(ctx)
		if err != nil {
			return nil, err
		}
		problem := "its pages kept shifting as items were deleted"
		if intact == len(p.pages) {
			items := p.distinct()
			if len(items) >= total {
				return items, nil
			}
			intact = p.intactAfterShortfall(total)
			problem = fmt.Sprintf("the API counts %d but its pages hold %d", total, len(items))
		}
		if round == mostRounds-1 {
			return nil, listing.failure(fmt.Sprintf("the listing never settled in %d reads: %s", mostRounds, problem), "try again when the fleet is quieter")
		}
		p.pages = p.pages[:intact]
		if Sleep(ctx, backoff(firstSettle, round)) != nil {
			return nil, listing.failure(context.Cause(ctx).Error(), "")
		}
	}
}

type pager[T Item] struct {
	client  *Client
	listing Listing
	seen    func([]T)
	pages   []page[T]
}

// readOn reads from the first page that it lacks to the end, and returns how many items the pages
// should hold. That is the total at the start: what is created later may be left for the next run.
func (p *pager[T]) readOn(ctx context.Context) (total int, err error) {
	if err := p.readPages(ctx, 1); err != nil {
		return 0, err
	}
	total = p.last().total
	// The total is trusted over a short page: the API may cap the size below what was asked.
	for held := p.held(); held < total && len(p.last().items) > 0; held = p.held() {
		size := max(len(p.pages[0].items), len(p.last().items))
		if err := p.readPages(ctx, (total-held+size-1)/size); err != nil {
			return 0, err
		}
	}
	// With no total, or one lower than what has been read, only a short page marks the end.
	for uncounted := p.held() > p.last().total; uncounted && len(p.last().items) >= pageSize; {
		if err := p.readPages(ctx, 1); err != nil {
			return 0, err
		}
	}
	return total, nil
}

// readPages reads the next count pages side by side.
func (p *pager[T]) readPages(ctx context.Context, count int) error {
	first := len(p.pages) + 1
	if first+count-1 > mostPages {
		return p.listing.failure(fmt.Sprintf("the listing is over the limit of %d pages", mostPages), "narrow it by project")
	}
	pages := make([]page[T], count)
	err := p.each(ctx, count, func(ctx context.Context, i int) (err error) {
		if pages[i], err = p.fetch(ctx, first+i, pageSize); err != nil {
			return err
		}
		if items := pages[i].items; first > 1 && len(items) > 0 && slices.EqualFunc(items, p.last().items, sameKey) {
			return p.listing.failure(fmt.Sprintf("page %d repeats page %d", first+i, first-1), "the API, or a proxy, ignores the page number")
		}
		if p.seen != nil {
			p.seen(pages[i].items)
		}
		return nil
	})
	if err == nil {
		p.pages = append(p.pages, pages...)
	}
	return err
}

// intactPages counts the pages before the first whose last item has moved.
func (p *pager[T]) intactPages(ctx context.Context) (int, error) {
	if p.listing.SkipBoundaries {
		return len(p.pages), nil
	}
	ends := make([]int, len(p.pages)-1)
	for i, held := 0, 0; i < len(ends); i++ {
		held += len(p.pages[i].items)
		ends[i] = held
	}
	moved := make([]bool, len(ends))
	err := p.each(ctx, len(ends), func(ctx context.Context, i int) (err error) {
		moved[i], err = p.lastItemMoved(ctx, i, ends[i])
		return err
	})
	if first := slices.Index(moved, true); first >= 0 {
		return first, err
	}
	return len(p.pages), err
}

func (p *pager[T]) lastItemMoved(ctx context.Context, index, position int) (bool, error) {
	was := p.pages[index].items
	if len(was) == 0 {
		return false, nil
	}
	now, err := p.fetch(ctx, position, 1)
	if err != nil || sameEnd(now.items, was) {
		return false, err
	}
	// An API that keeps to its own page size fails the one-item read; the whole page settles it.
	now, err = p.fetch(ctx, index+1, pageSize)
	return !sameEnd(now.items, was), err
}

// intactAfterShortfall picks where to read again. If the total has dropped while no boundary moved,
// the deletions were at the end.
func (p *pager[T]) intactAfterShortfall(total int) int {
	if now := p.last().total; now == noTotal || now >= total {
		return 0
	}
	index := len(p.pages) - 1
	for index > 0 && len(p.pages[index].items) == 0 {
		index--
	}
	return index
}

func (p *pager[T]) fetch(ctx context.Context, number, size int) (fetched page[T], err error) {
	err = p.client.call(ctx, p.listing.Page(number, size), func(body []byte, header http.Header) (err error) {
		fetched, err = decodePage[T](body, header, p.listing.Key)
		return err
	})
	return fetched, err
}

func (p *pager[T]) each(ctx context.Context, count int, do func(context.Context, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(p.client.options.Pace.width())
	for i := range count {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}

func (p *pager[T]) distinct() []T {
	items := make([]T, 0, p.held())
	known := make(map[string]bool, cap(items))
	for _, page := range p.pages {
		for _, item := range page.items {
			if key := item.Key(); !known[key] {
				known[key] = true
				items = append(items, item)
			}
		}
	}
	return items
}

func (p *pager[T]) held() (count int) {
	for _, page := range p.pages {
		count += len(page.items)
	}
	return count
}

func (p *pager[T]) last() page[T] { return p.pages[len(p.pages)-1] }

func sameKey[T Item](a, b T) bool { return a.Key() == b.Key() }

func sameEnd[T Item](now, was []T) bool {
	return len(now) > 0 && sameKey(now[len(now)-1], was[len(was)-1])
}
