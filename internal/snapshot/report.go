package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

type part struct {
	name, sign string
	changes    []Change
}

func (d Diff) parts() []part {
	return []part{{"added", "+", d.Added}, {"removed", "-", d.Removed}, {"changed", "~", d.Changed}}
}

func (d Diff) summary() string {
	if d.Empty() {
		return "No change."
	}
	return fmt.Sprintf("%d added, %d removed, %d changed.", len(d.Added), len(d.Removed), len(d.Changed))
}

// Text is the diff for a terminal or a log.
func (d Diff) Text() string {
	var out strings.Builder
	for _, part := range d.parts() {
		for _, change := range part.changes {
			fmt.Fprintf(&out, "%s %s (%s)\n", part.sign, change.Name, text.Safe(string(change.Product)+" "+change.ID))
			for _, field := range change.Fields {
				fmt.Fprintf(&out, "    %s: %s\n", text.Safe(field.Name), field.words(func(s string) string { return s }))
			}
		}
	}
	return out.String() + d.summary() + "\n"
}

// Markdown is the diff for a job summary or a pull request. All account text is in code spans.
func (d Diff) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "**Scaleway inventory:** %s\n", d.summary())
	for _, part := range d.parts() {
		if len(part.changes) > 0 {
			fmt.Fprintf(&out, "\n### %s%s\n\n", strings.ToUpper(part.name[:1]), part.name[1:])
		}
		for _, change := range part.changes {
			fmt.Fprintf(&out, "- %s (%s)\n", code(change.Name), code(string(change.Product)+" "+change.ID))
			for _, field := range change.Fields {
				fmt.Fprintf(&out, "  - %s: %s\n", code(field.Name), field.words(code))
			}
		}
	}
	return out.String()
}

// code keeps text as text: nothing is markup in a code span, and only a backtick or a line break can end one.
func code(s string) string {
	return "`" + strings.ReplaceAll(text.Safe(s), "`", `\u0060`) + "`"
}

// JSON is the diff for a program. A side that lacks a field has null.
func (d Diff) JSON() string {
	var report value.Map
	for _, part := range d.parts() {
		var list value.List
		for _, change := range part.changes {
			object := value.Map{
				{Key: "product", Value: value.String(change.Product)}, {Key: "id", Value: value.String(change.ID)}, {Key: "name", Value: value.String(change.Name)},
			}
			var fields value.List
			for _, field := range change.Fields {
				fields = append(fields, value.Map{{Key: "field", Value: value.String(field.Name)}, {Key: "old", Value: field.Old}, {Key: "new", Value: field.New}})
			}
			if fields != nil {
				object.Set("fields", fields)
			}
			list = append(list, object)
		}
		report.Set(part.name, list)
	}
	return string(value.Layout{Open: 4}.Append(nil, report)) + "\n"
}

// words says how a field changed: for two lists, by the items that came and went.
func (f Field) words(quote func(string) string) string {
	old, wasList := f.Old.(value.List)
	now, isList := f.New.(value.List)
	if wasList && isList {
		if moves := slices.Concat(lacking("- ", old, now, quote), lacking("+ ", now, old, quote)); len(moves) > 0 {
			return strings.Join(moves, ", ")
		}
	}
	side := func(v value.Value) string {
		if v == nil {
			return "(not set)"
		}
		return quote(value.JSON(v))
	}
	return side(f.Old) + " -> " + side(f.New)
}

// lacking returns the items of list that other does not have.
func lacking(sign string, list, other value.List, quote func(string) string) (items []string) {
	has := map[string]bool{}
	for _, item := range other {
		has[value.JSON(item)] = true
	}
	for _, item := range list {
		if written := value.JSON(item); !has[written] {
			items = append(items, sign+quote(written))
		}
	}
	return items
}
