package constructed

import (
	"errors"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/value"
)

// Keyed is an entry of keyed_groups.
type Keyed struct {
	Key               *rule.Rule
	Prefix            string
	Separator         string
	Default           *string
	TrailingSeparator bool
	Parent            *rule.Rule // may be nil
}

func (r *Result) key(keyed Keyed, leadingSeparator bool, variables value.Map, namer *groups.Namer) {
	outcome := keyed.Key.Apply(variables)
	var words []string
	if outcome.Err == nil {
		words, outcome.Err = keyed.words(outcome.Value)
	}
	if r.Outcomes = append(r.Outcomes, outcome); len(words) == 0 {
		return
	}
	var parent *groups.Group
	if keyed.Parent != nil {
		named := keyed.Parent.Apply(variables)
		if r.Outcomes = append(r.Outcomes, named); named.Err != nil {
			return
		}
		// Every group is in "all" already.
		if name := expr.Text(named.Value); named.Holds() && name != "all" {
			parent = namer.Group(keyed.Parent.Name, "", name)
		}
	}
	prefix := keyed.Prefix
	if prefix != "" || leadingSeparator {
		prefix += keyed.Separator
	}
	for _, word := range words {
		if prefix+word == "" {
			continue
		}
		group := namer.Group(keyed.Key.Name, prefix, word)
		if r.Groups = append(r.Groups, group); parent != nil {
			r.Parents = append(r.Parents, Parent{group, parent})
		}
	}
}

// words returns what follows the prefix in each group that a key's value gives.
func (k Keyed) words(key value.Value) (words []string, err error) {
	if !expr.Truthy(key) && (k.Default == nil || !isBlank(key)) {
		return nil, nil
	}
	switch key := key.(type) {
	case value.Bool:
		return nil, errors.New("a key cannot be a boolean; write the condition under groups, or add `| string`")
	case value.List:
		for _, item := range key {
			words = append(words, k.word(item))
		}
	case value.Map:
		for _, entry := range key {
			if isBlank(entry.Value) && k.Default == nil && !k.TrailingSeparator {
				words = append(words, entry.Key)
			} else {
				words = append(words, entry.Key+k.Separator+k.word(entry.Value))
			}
		}
	default:
		words = []string{k.word(key)}
	}
	return words, nil
}

func (k Keyed) word(v value.Value) string {
	if k.Default != nil && isBlank(v) {
		return *k.Default
	}
	return expr.Text(v)
}

func isBlank(v value.Value) bool {
	switch v := v.(type) {
	case value.Null:
		return true
	case value.String:
		return v == ""
	}
	return false
}
