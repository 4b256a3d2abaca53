package snapshot

import (
	"cmp"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// Diff is what changed between two snapshots, each list sorted by name. Its secrets are masked.
type Diff struct {
	Added, Removed, Changed []Change
	DeclaredGroups          *Field // nil if they are the same
}

// Change is one host of a diff.
type Change struct {
	Product models.Product
	ID      string
	Name    string

	// An added host has these.
	Address string
	Tags    value.List

	// A changed host has these. Fields is each whole value, for programs, and leaves the parts that differ, for people.
	Fields []Field
	leaves []leaf
}

// Field is something that differs. A side that does not have it is nil.
type Field struct {
	Name     string
	Old, New value.Value
}

// Empty tells whether nothing changed.
func (d Diff) Empty() bool {
	return len(d.Added)+len(d.Removed)+len(d.Changed) == 0 && d.DeclaredGroups == nil
}

// Compare walks both snapshots once.
func Compare(before, after Snapshot) Diff {
	diff := compareHosts(before.hosts, after.hosts)
	if !slices.Equal(before.DeclaredGroups, after.DeclaredGroups) {
		diff.DeclaredGroups = &Field{
			Name: declaredGroupsKey,
			Old:  value.Strings(before.DeclaredGroups),
			New:  value.Strings(after.DeclaredGroups),
		}
	}
	return diff
}

func compareHosts(before, after []host) Diff {
	var diff Diff
	for len(before)+len(after) > 0 {
		switch {
		case len(after) == 0 || (len(before) > 0 && byIdentity(before[0], after[0]) < 0):
			diff.Removed = append(diff.Removed, before[0].change())
			before = before[1:]

		case len(before) == 0 || byIdentity(before[0], after[0]) > 0:
			diff.Added = append(diff.Added, addition(&after[0]))
			after = after[1:]

		default:
			if !sameHost(before[0], after[0]) {
				diff.Changed = append(diff.Changed, difference(&before[0], &after[0]))
			}
			before = before[1:]
			after = after[1:]
		}
	}

	for _, changes := range [][]Change{diff.Added, diff.Removed, diff.Changed} {
		slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Name, b.Name) })
	}
	return diff
}

func (h *host) change() Change { return Change{Product: h.product, ID: h.id, Name: h.name} }

func addition(added *host) Change {
	change := added.change()
	change.Address = added.address

	tags, _ := added.decodeVariables().Get("scaleway_tags")
	change.Tags, _ = value.Masked(tags).(value.List)
	return change
}

// difference compares values before it masks them, so a changed secret still counts.
func difference(before, after *host) Change {
	change := after.change()
	change.addVariable("name", value.String(before.name), value.String(after.name))

	old, now := before.decodeVariables(), after.decodeVariables()
	for _, name := range keysOf(old, now) {
		was, _ := old.Get(name)
		is, _ := now.Get(name)
		change.addVariable(name, was, is)
	}

	variables := slices.Concat(old, now)
	change.addGroups("groups", value.Strings(before.groups), value.Strings(after.groups), variables)
	change.addGroups("parent_groups", before.parents(), after.parents(), variables)
	return change
}

func (c *Change) addVariable(name string, old, now value.Value) {
	if !equal(old, now) {
		c.Fields = append(c.Fields, Field{Name: name, Old: maskedAs(name, old), New: maskedAs(name, now)})
		c.leaves = append(c.leaves, leavesOf(name, name, old, now)...)
	}
}

func (c *Change) addGroups(name string, old, now value.Value, variables value.Map) {
	if equal(old, now) {
		return
	}

	secrets := secretsIn(variables)
	field := Field{Name: name, Old: secrets.maskAll(old), New: secrets.maskAll(now)}
	leaves := leavesOf(name, name, field.Old, field.New)
	if equal(field.Old, field.New) {
		leaves = []leaf{replacement(name, value.Mask, value.Mask)}
	}

	c.Fields = append(c.Fields, field)
	c.leaves = append(c.leaves, leaves...)
}

func equal(a, b value.Value) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return value.JSON(a) == value.JSON(b)
}

func maskedAs(name string, v value.Value) value.Value {
	if v == nil {
		return nil
	}
	return value.MaskedAs(name, v)
}

// keysOf returns the keys of either map, sorted.
func keysOf(a, b value.Map) []string {
	var keys []string
	for _, entry := range slices.Concat(a, b) {
		keys = append(keys, entry.Key)
	}

	slices.Sort(keys)
	return slices.Compact(keys)
}
