package day2

import (
	"errors"
	"net/http"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/resolve"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// findMachine is find, for a module that takes a machine of several products.
func (t *task) findMachine() (*target, error) {
	if t.fromHost || !t.names(t.resource) {
		return t.find(t.resource)
	}

	kinds := append([]*catalog.Resource{t.resource}, t.module.OtherMachines...)
	if !t.has(t.resource.IDOption()) {
		return t.findMachineByName(kinds)
	}

	first, firstErr := t.find(kinds[0])
	if first == nil || !first.gone {
		return first, firstErr
	}
	for _, kind := range kinds[1:] {
		if other, err := t.find(kind); !other.gone && scwapi.StatusOf(err) != http.StatusNotImplemented {
			return other, err
		}
	}
	return nil, firstErr
}

func (t *task) findMachineByName(kinds []*catalog.Resource) (*target, error) {
	searches := make([]resolve.Search, len(kinds))
	for i, kind := range kinds {
		searches[i] = resolve.Search{
			Client:   t.client,
			Listing:  t.scoped(kind.Listing(t.zone, "")),
			Under:    kind.Product,
			Optional: i > 0,
		}
	}
	kindOf := func(search *resolve.Search) int {
		return slices.IndexFunc(kinds, func(kind *catalog.Resource) bool { return kind.Product == search.Under })
	}

	match, err := resolve.One(t.ctx, "server in "+t.zone, t.nameOf(t.resource), searches...)
	if failed, isFailed := errors.AsType[*resolve.Error](err); isFailed {
		// A key that may not read a product could not act on a namesake there either.
		index := kindOf(failed.Search)
		if index > 0 && scwapi.StatusOf(err) == http.StatusForbidden {
			return t.findMachineByName(slices.Delete(slices.Clone(kinds), index, index+1))
		}
		return nil, withPermissionHint(kinds[index].WritePermission(), err)
	}
	if err != nil {
		return nil, err
	}

	kind := kinds[kindOf(match.Search)]
	t.given.Set(kind.IDOption(), value.String(match.ID))
	return t.find(kind)
}
