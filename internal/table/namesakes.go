package table

import (
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// TellingApart adds to the default columns, if two hosts have one name, their projects' names or else their ids.
func (q Query) TellingApart(inventory models.Inventory, projects []models.Project) Query {
	namesakes := namesakesIn(inventory)
	if !q.isDefault || len(namesakes) == 0 {
		return q
	}

	column := projectNameColumn(projects)
	if !column.tellsApart(namesakes) {
		column = shortColumn("id")
	}
	q.columns = append(slices.Clone(q.columns), column)
	return q
}

func namesakesIn(inventory models.Inventory) models.Inventory {
	counts := map[string]int{}
	for _, entry := range inventory {
		counts[entry.Name]++
	}
	return slice.Filter(inventory, func(entry models.Entry) bool { return counts[entry.Name] > 1 })
}

// projectNameColumn is project_name for hosts that lack its variable.
func projectNameColumn(projects []models.Project) Column {
	names := map[string]string{}
	for _, project := range projects {
		names[project.ID] = project.Name
	}

	projectOf := func(_ models.Entry, variables value.Map) value.Value {
		return value.String(names[variables.Text(projectIDVariable)])
	}
	return Column{Name: "project_name", cell: projectOf, whole: true}
}

func (c Column) tellsApart(namesakes models.Inventory) bool {
	type row struct{ name, content string }

	seen := map[row]bool{}
	for _, entry := range namesakes {
		shown := row{entry.Name, cell(c.of(entry, entry.Variables(), &miss{}))}
		if shown.content == "" || seen[shown] {
			return false
		}
		seen[shown] = true
	}
	return true
}
