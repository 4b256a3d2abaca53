// Package render writes what was decided: Ansible's JSON, an SSH config, explanations.
package render

import (
	"bufio"
	"io"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// List writes the inventory as Ansible's script protocol wants it, one host at a time.
func List(w io.Writer, inventory models.Inventory) error {
	out := bufio.NewWriterSize(w, 64<<10)
	line := []byte("{\n  \"_meta\": {\n    \"hostvars\": {")
	for i, entry := range inventory {
		if i > 0 {
			line = append(line, ',')
		}
		line = append(value.AppendString(append(line, "\n      "...), entry.Name), ": "...)
		line = value.Layout{Margin: 3, Open: 1, SortKeys: true}.Append(line, inert(entry.Variables()))
		if _, err := out.Write(line); err != nil {
			return err
		}
		line = line[:0]
	}
	line = append(line, "\n    }\n  }"...)
	for _, group := range groupsOf(inventory) {
		line = append(value.AppendString(append(line, ",\n  "...), group.Key), ": "...)
		line = value.Canonical.Append(line, group.Value)
		if _, err := out.Write(line); err != nil {
			return err
		}
		line = line[:0]
	}
	if _, err := out.WriteString("\n}\n"); err != nil {
		return err
	}
	return out.Flush()
}

// Host returns one host's variables as --host prints them.
func Host(variables value.Map) []byte {
	return append(value.Layout{Open: 1, SortKeys: true}.Append(nil, inert(variables)), '\n')
}

// groupsOf starts with "all". A host that is in no group goes in "ungrouped", or Ansible would drop it.
func groupsOf(inventory models.Inventory) value.Map {
	hosts, children := map[string]value.List{}, map[string][]string{}
	nested, linked := map[string]bool{}, map[models.Nesting]bool{}
	for _, entry := range inventory {
		name, groups := value.Value(value.String(entry.Name)), entry.Groups
		if len(groups) == 0 {
			groups = []string{"ungrouped"}
		}
		for _, group := range groups {
			hosts[group] = append(hosts[group], name)
		}
		for _, nesting := range entry.Nesting {
			if !linked[nesting] {
				linked[nesting], nested[nesting.Child] = true, true
				children[nesting.Parent] = append(children[nesting.Parent], nesting.Child)
			}
		}
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(hosts)), maps.Keys(children))
	slices.Sort(names)
	names = slices.Compact(names)
	top := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return nested[name] })
	all := value.Map{{Key: "all", Value: value.Map{{Key: "children", Value: value.Strings(top)}}}}
	for _, name := range names {
		group := value.Map{{Key: "hosts", Value: hosts[name]}}
		if inside := children[name]; inside != nil {
			slices.Sort(inside)
			group.Set("children", value.Strings(inside))
		}
		all = append(all, value.Entry{Key: name, Value: group})
	}
	return all
}

// inert returns v such that Ansible evaluates none of it. Every string that a script prints is a
// template to Ansible, but marking them all costs it a third more time, so only those that could be are.
func inert(v value.Value) value.Value {
	if !isLive(v) {
		return v
	}
	switch v := v.(type) {
	case value.List:
		list := make(value.List, len(v))
		for i, item := range v {
			list[i] = inert(item)
		}
		return list
	case value.Map:
		var safe value.Map
		for _, entry := range v {
			if !hostvars.IsUnsafeKey(entry.Key) {
				safe = append(safe, value.Entry{Key: entry.Key, Value: inert(entry.Value)})
			}
		}
		return safe
	}
	return value.Map{{Key: "__ansible_unsafe", Value: v}}
}

func isLive(v value.Value) bool {
	switch v := v.(type) {
	case value.String:
		return strings.Contains(string(v), "{") || strings.HasPrefix(string(v), "#jinja2:")
	case value.List:
		return slices.ContainsFunc(v, isLive)
	case value.Map:
		return slices.ContainsFunc(v, func(entry value.Entry) bool { return hostvars.IsUnsafeKey(entry.Key) || isLive(entry.Value) })
	}
	return false
}
