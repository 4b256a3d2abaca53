package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/groups"
	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// Diff is what changed between two snapshots, each list sorted by name.
type Diff struct{ Added, Removed, Changed []Change }

// Change is one host of a diff.
type Change struct {
	Product models.Product
	ID      string
	Name    string
	Fields  []Field // for a changed host
}

// Field is something that differs, with secrets masked. A side that does not have it is nil.
type Field struct {
	Name     string
	Old, New value.Value
}

// Empty tells whether nothing changed.
func (d Diff) Empty() bool { return len(d.Added)+len(d.Removed)+len(d.Changed) == 0 }

// Compare walks both snapshots once.
func Compare(before, after Snapshot) (diff Diff) {
	for len(before)+len(after) > 0 {
		switch {
		case len(after) == 0 || (len(before) > 0 && byIdentity(before[0], after[0]) < 0):
			diff.Removed, before = append(diff.Removed, before[0].change(nil)), before[1:]
		case len(before) == 0 || byIdentity(before[0], after[0]) > 0:
			diff.Added, after = append(diff.Added, after[0].change(nil)), after[1:]
		default:
			if !sameHost(before[0], after[0]) {
				diff.Changed = append(diff.Changed, after[0].change(fields(&before[0], &after[0])))
			}
			before, after = before[1:], after[1:]
		}
	}
	for _, changes := range [][]Change{diff.Added, diff.Removed, diff.Changed} {
		slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Name, b.Name) })
	}
	return diff
}

func (h *host) change(fields []Field) Change { return Change{h.product, h.id, h.name, fields} }

func fields(before, after *host) (differing []Field) {
	// Values are compared before they are masked, so a changed secret still counts.
	compare := func(name string, old, now value.Value, mask func(value.Value) value.Value) {
		if old != nil && now != nil && value.JSON(old) == value.JSON(now) {
			return
		}
		field := Field{Name: name}
		if old != nil {
			field.Old = mask(old)
		}
		if now != nil {
			field.New = mask(now)
		}
		differing = append(differing, field)
	}
	compare("name", value.String(before.name), value.String(after.name), value.Masked)
	old, now := before.decodeVariables(), after.decodeVariables()
	var names []string
	for _, variable := range slices.Concat(old, now) {
		names = append(names, variable.Key)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		was, _ := old.Get(name)
		is, _ := now.Get(name)
		compare(name, was, is, func(v value.Value) value.Value { return value.MaskedAs(name, v) })
	}
	mask := func(v value.Value) value.Value { return maskGroups(v, slices.Concat(old, now)) }
	compare("groups", value.Strings(before.groups), value.Strings(after.groups), mask)
	compare("parent_groups", before.parents(), after.parents(), mask)
	return differing
}

// maskGroups hides the secrets that groups' names spell out: api_token=abc gives scw_tag_api_token_abc.
func maskGroups(names value.Value, variables value.Map) value.Value {
	var secrets []string
	for _, variable := range variables {
		if secret, isText := variable.Value.(value.String); isText && value.SuggestsSecret(variable.Key) {
			secrets = append(secrets, string(secret))
		}
		tags, _ := variable.Value.(value.List)
		for _, item := range tags {
			tag, _ := item.(value.String)
			_, secret, _ := value.SecretLabel(string(tag))
			secrets = append(secrets, secret)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, secret := range slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" }) {
		for _, fully := range []bool{true, false} {
			pairs = append(pairs, groups.Sanitize("_"+secret, fully)[1:], string(value.Mask))
		}
	}
	return replaced(names, strings.NewReplacer(pairs...))
}

func replaced(v value.Value, replacer *strings.Replacer) value.Value {
	switch v := v.(type) {
	case value.String:
		return value.String(replacer.Replace(string(v)))
	case value.List:
		for i, item := range v {
			v[i] = replaced(item, replacer)
		}
	case value.Map:
		for i, entry := range v {
			v[i] = value.Entry{Key: replacer.Replace(entry.Key), Value: replaced(entry.Value, replacer)}
		}
	}
	return v
}
