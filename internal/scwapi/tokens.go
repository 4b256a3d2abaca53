package scwapi

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/slice"
)

// ListByToken reads a collection that has no total, and in which each page names the next. It returns the items that
// keep accepts, or all of them if keep is nil.
func ListByToken[T Item](ctx context.Context, client *Client, listing Listing, keep func(T) bool) ([]T, error) {
	p := newItemPager[T](client, listing, nil)
	found := newItemSet[T](0)
	followed := map[string]bool{}

	for token := ""; len(followed) < maxPages; {
		items, next, err := p.readByToken(ctx, token)
		if err != nil && token == "" {
			return nil, listing.markNotOffered(err)
		}
		if err != nil {
			return nil, err
		}

		if keep != nil {
			items = slice.Filter(items, keep)
		}
		found.add([]page[T]{{items: items}})

		switch {
		case next == "":
			return found.items, nil
		case followed[next]:
			problem := fmt.Sprintf("page %d leads back to a page that was read", len(followed)+1)
			return nil, listing.failure(problem, "the API, or a proxy, ignores the page token")
		}
		followed[next] = true
		token = next
	}

	return nil, p.tooManyPages()
}

func (p *pager[T]) readByToken(ctx context.Context, token string) (items []T, next string, err error) {
	listing := p.listing.With("page_size", strconv.Itoa(pageSize)).With("page_token", token)
	request := Request{Operation: listing.Operation, Place: listing.Place, Path: listing.Path, Query: listing.Query}

	var reply struct {
		Next string `json:"next_page_token"`
	}
	err = p.client.call(ctx, request, func(body []byte, header http.Header) error {
		_, err := decodePage(body, header, listing.Key, func(decoder *jsontext.Decoder) (err error) {
			items, err = p.decode(decoder)
			return err
		})
		if err != nil {
			return err
		}

		return decodeJSON(body, &reply)
	})

	return items, reply.Next, err
}
