package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

const (
	defaultColumns    = "name,product,zone,state,type,address,tags"
	projectIDVariable = "scaleway_project_id"
)

// Column is one of the short names, or a path into a host's variables.
type Column struct {
	Name string
	path []string // nil for a short name

	// A short name has its cell, or else the paths of which it shows the first that a host has.
	cell    func(models.Entry, value.Map) value.Value
	firstOf []string
	// givesWay is set for a short name that a composed variable of the same name replaces.
	givesWay bool

	whole    bool // a terminal never cuts its cells
	wraps    bool
	dropRank int // a narrow terminal drops the highest first, and never 0
}

var shortColumns = map[string]Column{
	"name":    {whole: true, cell: func(entry models.Entry, _ value.Map) value.Value { return value.String(entry.Name) }},
	"id":      {whole: true, cell: func(entry models.Entry, _ value.Map) value.Value { return value.String(entry.ID) }},
	"product": {cell: func(entry models.Entry, _ value.Map) value.Value { return value.String(entry.Product) }},
	"zone":    {whole: true, firstOf: []string{"scaleway_zone"}},
	"state":   {firstOf: []string{"scaleway_state"}},
	"address": {whole: true, firstOf: []string{models.AnsibleHost}},
	"tags":    {firstOf: []string{"scaleway_tags"}},
	"project": {whole: true, firstOf: []string{projectIDVariable}},
	"type": {firstOf: []string{
		"scaleway_instance.commercial_type", "scaleway_elastic_metal.offer_name",
		"scaleway_apple_silicon.type", "scaleway_dedibox.offer_name",
	}},
	"project_name": {givesWay: true, whole: true, firstOf: []string{hostvars.ProjectName}},
	"groups":       {givesWay: true, firstOf: []string{"group_names"}},
}

func shortColumn(name string) Column {
	column := shortColumns[name]
	column.Name = name
	return column
}

var subscriptsAsDots = strings.NewReplacer("['", ".", `["`, ".", "[", ".", "']", "", `"]`, "", "]", "")

// namingPath matches the paths of what people copy from a table, such as scaleway_name or inventory_hostname.
var namingPath = text.Pattern(`(name|host|hostname_short|(^|[._])id)$`)

// parseColumns reads a flag's values, each of which is names with commas between them.
func parseColumns(flag string, values, own []string) ([]Column, error) {
	var columns []Column
	for name := range strings.SplitSeq(strings.Join(values, ","), ",") {
		column := columnNamed(strings.TrimSpace(name), own)

		switch {
		case column.Name == "":
		case slices.Contains(column.path, ""):
			return nil, fmt.Errorf("%s: %s is not a path, such as scaleway_labels.env", flag, text.Quote(column.Name))
		case !slices.Contains(namesOf(columns), column.Name):
			columns = append(columns, column)
		}
	}

	if len(columns) == 0 {
		return nil, fmt.Errorf("%s: name a column, such as zone or scaleway_type.cpus", flag)
	}
	return columns, nil
}

func columnNamed(name string, own []string) Column {
	short, isShort := shortColumns[strings.ToLower(name)]
	isComposed := short.givesWay && slices.Contains(own, name)
	if isShort && !isComposed {
		return shortColumn(strings.ToLower(name))
	}

	dotted := subscriptsAsDots.Replace(name)
	return Column{Name: name, path: strings.Split(dotted, "."), whole: namingPath().MatchString(dotted)}
}

func namesOf(columns []Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// needs returns the variables that the column reads, each with the key that it picks.
func (c Column) needs() []expr.Name {
	if c.path != nil {
		return []expr.Name{{Name: c.path[0], Keys: c.path[1:min(2, len(c.path))]}}
	}

	var needs []expr.Name
	for _, path := range c.firstOf {
		variable, _, _ := strings.Cut(path, ".")
		needs = append(needs, expr.Name{Name: variable})
	}
	return needs
}

// miss is where a path ended early, to suggest a spelling if no host has it.
type miss struct {
	found    bool
	key      string
	siblings []string
}

func (c Column) of(entry models.Entry, variables value.Map, missed *miss) value.Value {
	if c.cell != nil {
		return c.cell(entry, variables)
	}

	if c.path != nil {
		if found := follow(variables, c.path, missed); found != nil {
			missed.found = true
			return found
		}
	}
	for _, path := range c.firstOf {
		if found := follow(variables, strings.Split(path, "."), &miss{}); found != nil {
			return found
		}
	}
	return value.Null{}
}

// follow returns nil where the path leads nowhere. In a list, a number picks an item and a key is taken from each.
func follow(v value.Value, path []string, missed *miss) value.Value {
	if len(path) == 0 {
		return v
	}

	switch v := v.(type) {
	case value.Map:
		return followKey(v, path, missed)
	case value.List:
		index, err := strconv.Atoi(path[0])
		if err != nil {
			return followEach(v, path, missed)
		}
		if index >= 0 && index < len(v) {
			return follow(v[index], path[1:], missed)
		}
	}
	return nil
}

// followKey takes the longest key that fits, since a label's may hold dots.
func followKey(m value.Map, path []string, missed *miss) value.Value {
	for length := len(path); length > 0; length-- {
		if inner, exists := m.Get(strings.Join(path[:length], ".")); exists {
			return follow(inner, path[length:], missed)
		}
	}

	const mostSiblings = 200
	missed.key = path[0]
	for _, entry := range m {
		if len(missed.siblings) < mostSiblings && !slices.Contains(missed.siblings, entry.Key) {
			missed.siblings = append(missed.siblings, entry.Key)
		}
	}
	return nil
}

func followEach(list value.List, path []string, missed *miss) value.Value {
	found := value.List{}
	for _, item := range list {
		if inner := follow(item, path, missed); inner != nil {
			found = append(found, inner)
		}
	}

	if len(found) == 0 && len(list) > 0 {
		return nil
	}
	return found
}
