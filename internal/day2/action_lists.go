package day2

import (
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// The actions whose need shows only in a listing.

const clusterRulesOption, clusterRulesKey = "acls", "rules"

// missingClusterRules narrows the rules to add to those that the cluster lacks. It puts the others in the result.
func missingClusterRules(a *actionRun) (given value.Map, isNeeded bool, err error) {
	t := a.task
	api := a.resource.API

	listing := api.Listing("ListClusterACLRules", "the acls of "+a.String(), a.place, a.id)
	listed, err := scwapi.List[listedItem](t.ctx, t.client, listing, nil)
	if err != nil {
		return nil, false, withPermissionHint(t.permissionFor(a.resource), err)
	}
	t.setResult(clusterRulesKey, api, asList(listed))

	option, _ := catalog.OptionNamed(t.module.Options, clusterRulesOption)
	identity := slice.Filter(option.Options, func(key catalog.Option) bool { return key.Name != "description" })

	var known, missing value.List
	for _, item := range listed {
		known = append(known, normalizeAll(identity, fromAPI(identity, item.Map)))
	}
	for _, item := range listAt(t.given, clusterRulesOption) {
		keys, err := checkGiven(option.Options, item.(value.Map), nil, clusterRulesOption+"[].")
		if err != nil {
			return nil, false, err
		}
		if id := normalizeAll(identity, keys); !containsValue(known, id) {
			known = append(known, id)
			missing = append(missing, keys)
		}
	}
	return value.Map{{Key: clusterRulesOption, Value: missing}}, len(missing) > 0, nil
}

// returnAddedRules completes the result with the rules that the API says it has added.
func returnAddedRules(a *actionRun) {
	rules := listAt(a.task.returned, clusterRulesKey)
	for _, rule := range listAt(a.reply, clusterRulesKey) {
		if !containsValue(rules, rule) {
			rules = append(rules, rule)
		}
	}
	a.task.setResult(clusterRulesKey, a.resource.API, rules)
}

// lacksPrivateAccess tells whether the VPC, or a network that the task names, has no access to Object Storage yet.
func lacksPrivateAccess(a *actionRun) (given value.Map, isNeeded bool, err error) {
	t := a.task
	ids := listAt(t.given, "private_network_ids")
	if !a.isThere() || len(ids) == 0 {
		return a.decide()
	}

	networks, err := scwapi.List[listedItem](t.ctx, t.client, catalog.PrivateNetwork.Listing(a.place, a.id), nil)
	if err != nil {
		return nil, false, withPermissionHint(t.permissionFor(catalog.PrivateNetwork), err)
	}

	for _, id := range ids {
		index := slices.IndexFunc(networks, func(network listedItem) bool { return value.String(network.Key()) == id })
		if index < 0 {
			t.warn("private_network_ids: %s is not in %s", text.Safe(value.JSON(id)), a)
		} else if at(networks[index].Map, "has_object_storage_private_access") == value.Bool(false) {
			return t.given, true, nil
		}
	}
	return t.given, false, nil
}
