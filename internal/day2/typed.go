package day2

import (
	"fmt"

	"github.com/go-json-experiment/json"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// follow fills a struct from the target's item, now and after each read.
func follow[Fields any](g *target, fields *Fields) error {
	g.decode = func() error {
		var fresh Fields
		if json.Unmarshal(value.Layout{}.Append(nil, g.item), &fresh) != nil {
			// The decoder's own text would quote the reply.
			return fmt.Errorf("what the API says of %s does not have the shape of %s", g, g.resource.Title)
		}

		*fields = fresh
		return nil
	}
	return g.decode()
}

// listAs reads a listing, and gives each item the type that wrap makes of it.
func listAs[T any](t *task, r *catalog.Resource, listing scwapi.Listing, wrap func(*target) (T, error)) ([]T, error) {
	listed, err := scwapi.List[listedItem](t.ctx, t.client, listing, nil)
	if err != nil {
		return nil, withPermissionHint(r.WritePermission(), err)
	}

	items := make([]T, len(listed))
	for i, item := range listed {
		found := t.target(r, listing.Place, item.Key())
		found.item = item.Map
		if items[i], err = wrap(found); err != nil {
			return nil, err
		}
	}
	return items, nil
}
