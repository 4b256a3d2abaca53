package scwapi

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// ListRows reads a collection whose items have no id. With nothing to tell them apart by, it reads
// until the rows match the total and every page agrees on that total.
func ListRows[T any](ctx context.Context, client *Client, listing Listing) ([]T, error) {
	p := &pager[T]{
		client:  client,
		listing: listing,
		decode: func(decoder *jsontext.Decoder) ([]T, error) {
			return decodeList(decoder, listing.Key, func(*T) error { return nil })
		},
		same: func(a, b T) bool { return reflect.DeepEqual(a, b) },

		readsPastTheEnd: true,
	}

	for round := range maxRereads {
		pages, err := p.readAll(ctx, pageSize)
		if err != nil {
			return nil, err
		}

		total := pages[0].total
		totalMoved := slices.ContainsFunc(pages, func(other page[T]) bool { return other.total != total })
		if !totalMoved && countItems(pages) >= total {
			return joinPages(pages), nil
		}

		if err := p.letSettle(ctx, round); err != nil {
			return nil, err
		}
	}

	return nil, p.neverSettled("its pages do not add up to its total")
}

// mapEntry is one key of a paged map.
type mapEntry[T any] struct {
	key   string
	value T
}

// ListMap reads a collection that the API pages as a map, such as the types of Instance by name.
func ListMap[T any](ctx context.Context, client *Client, listing Listing) (map[string]T, error) {
	p := &pager[mapEntry[T]]{
		client:  client,
		listing: listing,
		decode:  decodeEntries[T],
		same:    func(a, b mapEntry[T]) bool { return a.key == b.key },

		readsPastTheEnd: true,
	}

	pages, err := p.readAll(ctx, pageSize)
	if err != nil {
		return nil, err
	}

	all := map[string]T{}
	for _, entry := range joinPages(pages) {
		all[entry.key] = entry.value
	}

	if total := pages[0].total; len(all) < total {
		return nil, listing.failure(fmt.Sprintf("the API counts %d but its pages hold %d", total, len(all)), "try again")
	}

	return all, nil
}

func decodeEntries[T any](decoder *jsontext.Decoder) ([]mapEntry[T], error) {
	var decoded map[string]T
	if err := json.UnmarshalDecode(decoder, &decoded); err != nil {
		return nil, withoutBody(err)
	}

	var entries []mapEntry[T]
	for _, key := range slices.Sorted(maps.Keys(decoded)) {
		entries = append(entries, mapEntry[T]{key: key, value: decoded[key]})
	}

	return entries, nil
}
