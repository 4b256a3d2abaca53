package snapshot

import (
	"cmp"
	"slices"

	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// leaf is the smallest thing that changed: a value replaced, or an item that left or joined a list.
// Its values are JSON, and "" where there is none.
type leaf struct {
	path     string
	isItem   bool
	old, now string
}

func replacement(path string, old, now value.Value) leaf {
	encode := func(v value.Value) string {
		if v == nil {
			return ""
		}
		return value.JSON(v)
	}
	return leaf{path: path, old: encode(old), now: encode(now)}
}

// leavesOf takes two values apart, as far down as both have the same shape. name is the last key of path.
func leavesOf(path, name string, old, now value.Value) []leaf {
	if equal(old, now) {
		return nil
	}

	oldMap, wasMap := old.(value.Map)
	newMap, isMap := now.(value.Map)
	oldList, wasList := old.(value.List)
	newList, isList := now.(value.List)

	var leaves []leaf
	switch {
	case value.SuggestsSecret(name):
	case wasMap && isMap:
		for _, key := range keysOf(oldMap, newMap) {
			was, _ := oldMap.Get(key)
			is, _ := newMap.Get(key)
			leaves = append(leaves, leavesOf(path+"."+key, key, was, is)...)
		}
	case wasList && isList:
		leaves = listLeaves(path, oldList, newList)
	}

	if leaves == nil { // which is also so of a list whose order alone changed
		return []leaf{replacement(path, maskedAs(name, old), maskedAs(name, now))}
	}
	return leaves
}

// listLeaves follows an item that has an id from one list to the other, so that a renamed network is one word.
func listLeaves(path string, old, now value.List) []leaf {
	left, joined := lacking(old, now), lacking(now, old)

	var leaves []leaf
	for _, item := range left {
		id, label := identityOf(item)
		index := slices.IndexFunc(joined, func(other value.Value) bool {
			otherID, _ := identityOf(other)
			return id != "" && otherID == id
		})

		if index < 0 {
			leaves = append(leaves, leaf{path: path, isItem: true, old: value.JSON(value.Masked(item))})
			continue
		}
		leaves = append(leaves, leavesOf(path+"["+label+"]", "", item, joined[index])...)
		joined = slices.Delete(joined, index, index+1)
	}

	for _, item := range joined {
		leaves = append(leaves, leaf{path: path, isItem: true, now: value.JSON(value.Masked(item))})
	}
	return leaves
}

// identityOf returns what makes a network, a volume or a place in a pool the same one, and what to call it.
func identityOf(item value.Value) (id, label string) {
	fields, _ := item.(value.Map)
	label = cmp.Or(fields.Text("name"), fields.Text("id"))
	if backend := fields.Text("backend_name"); backend != "" {
		label += "/" + backend
	}
	return fields.Text("id") + fields.Text("backend_id"), label
}

// lacking returns the items of list that other does not have.
func lacking(list, other value.List) value.List {
	has := map[string]bool{}
	for _, item := range other {
		has[value.JSON(item)] = true
	}
	return slice.Filter(list, func(item value.Value) bool { return !has[value.JSON(item)] })
}
