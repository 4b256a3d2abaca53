package day2

import (
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// missingItems narrows the list that an action adds to the items that the resource lacks. It puts
// those that it has in the result.
func (a *actionRun) missingItems() (given value.Map, isNeeded bool, err error) {
	t := a.task
	adds := a.action.Adds
	api := a.resource.API

	listing := api.Listing(adds.ListedBy, "the "+adds.Option+" of "+a.String(), a.place, a.id)
	listed, err := scwapi.List[listedItem](t.ctx, t.client, listing, nil)
	if err != nil {
		return nil, false, withPermissionHint(t.permissionFor(a.resource), err)
	}
	t.setResult(listing.Key, api, asList(listed))

	option, _ := catalog.OptionNamed(t.module.Options, adds.Option)
	identity := slice.Filter(option.Options, func(key catalog.Option) bool {
		return slices.Contains(adds.Identity, key.Name)
	})

	var known, missing value.List
	for _, item := range listed {
		known = append(known, normalizeAll(identity, fromAPI(identity, item.Map)))
	}
	for _, item := range listAt(t.given, adds.Option) {
		keys, err := checkGiven(option.Options, item.(value.Map), nil, adds.Option+"[].")
		if err != nil {
			return nil, false, err
		}
		if id := normalizeAll(identity, keys); !containsValue(known, id) {
			known = append(known, id)
			missing = append(missing, keys)
		}
	}
	return value.Map{{Key: adds.Option, Value: missing}}, len(missing) > 0, nil
}

// giveAdded completes the result with the items that the API says it has added.
func (a *actionRun) giveAdded(reply value.Map) {
	api := a.resource.API
	key := api.Operation(a.action.Adds.ListedBy).ListKey

	all := listAt(a.task.returned, key)
	for _, item := range listAt(reply, key) {
		if !containsValue(all, item) {
			all = append(all, item)
		}
	}
	a.task.setResult(key, api, all)
}

// isMissingOnMembers tells whether one of the children that the task names still lacks what the action sets.
func (a *actionRun) isMissingOnMembers() (bool, error) {
	t := a.task
	members := a.action.AlsoOn
	ids := listAt(t.given, members.Option)
	if len(ids) == 0 {
		return false, nil
	}

	children, err := scwapi.List[listedItem](t.ctx, t.client, members.Resource.Listing(a.place, a.id), nil)
	if err != nil {
		return false, withPermissionHint(t.permissionFor(members.Resource), err)
	}

	for _, id := range ids {
		index := slices.IndexFunc(children, func(child listedItem) bool { return value.String(child.Key()) == id })
		if index < 0 {
			t.warn("%s: %s is not in %s", members.Option, text.Safe(value.JSON(id)), a)
		} else if at(children[index].Map, members.Field) == value.Bool(false) {
			return true, nil
		}
	}
	return false, nil
}
