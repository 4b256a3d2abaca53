package constructed

import (
	"errors"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/value"
)

// groupSize is roughly what a host's place in a group takes, apart from the group's name.
const groupSize = 128

// Keyed is an entry of keyed_groups.
type Keyed struct {
	Key               *rule.Rule
	Prefix            string
	Separator         string
	Default           *string
	TrailingSeparator bool
	Parent            *rule.Rule // may be nil
}

func (b *builder) addKeyedGroups(keyed Keyed, leadingSeparator bool) {
	outcome := b.budget.Apply(keyed.Key, b.variables)
	var suffixes []string
	if outcome.Err == nil {
		suffixes, outcome.Err = keyed.suffixes(outcome.Value)
	}
	b.record(outcome)
	if len(suffixes) == 0 {
		return
	}

	parent, ok := b.parentGroup(keyed.Parent)
	if !ok {
		return
	}

	prefix := keyed.Prefix
	if prefix != "" || leadingSeparator {
		prefix += keyed.Separator
	}
	for _, suffix := range suffixes {
		if prefix == "" && suffix == "" {
			continue
		}
		b.budget.Keep(keyed.Key, groupSize+len(prefix)+len(suffix))
		if b.budget.Err() != nil {
			return
		}

		group := b.namer.Group(keyed.Key.Name, prefix, suffix)
		b.result.Groups = append(b.result.Groups, group)
		if parent != nil {
			b.result.Parents = append(b.result.Parents, Parent{Child: group, Parent: parent})
		}
	}
}

// parentGroup evaluates parent_group. The group is nil when there is none; ok is false when the rule has no result.
func (b *builder) parentGroup(template *rule.Rule) (parent *groups.Group, ok bool) {
	if template == nil {
		return nil, true
	}

	outcome := b.budget.Apply(template, b.variables)
	b.record(outcome)
	if outcome.Err != nil {
		return nil, false
	}

	// Every group is in "all" already.
	name := expr.Text(outcome.Value)
	if !outcome.Holds() || name == "all" {
		return nil, true
	}
	return b.namer.Group(template.Name, "", name), true
}

// suffixes returns what follows the prefix in each group that a key's value gives.
func (k Keyed) suffixes(key value.Value) ([]string, error) {
	takesDefault := k.Default != nil && isBlank(key)
	if !expr.Truthy(key) && !takesDefault {
		return nil, nil
	}

	var suffixes []string
	switch key := key.(type) {
	case value.Bool:
		return nil, errors.New("a key cannot be a boolean; write the condition under groups, or add `| string`")
	case value.List:
		for _, item := range key {
			if suffix := k.textOrDefault(item); !models.IsDrainOrHoldTag(suffix) {
				suffixes = append(suffixes, suffix)
			}
		}
	case value.Map:
		for _, entry := range key {
			suffixes = append(suffixes, k.entrySuffix(entry))
		}
	default:
		suffixes = append(suffixes, k.textOrDefault(key))
	}
	return suffixes, nil
}

func (k Keyed) entrySuffix(entry value.Entry) string {
	if isBlank(entry.Value) && k.Default == nil && !k.TrailingSeparator {
		return entry.Key
	}
	return entry.Key + k.Separator + k.textOrDefault(entry.Value)
}

func (k Keyed) textOrDefault(v value.Value) string {
	if k.Default != nil && isBlank(v) {
		return *k.Default
	}
	return expr.Text(v)
}
