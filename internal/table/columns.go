package table

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// DefaultColumns is what is shown unless --columns says.
const DefaultColumns = "name,product,zone,state,type,address,tags"

// Column is one of the short names, or a path into a host's variables.
type Column struct {
	Name    string
	builtin cellFunc
	path    []string
	whole   bool // never cut to fit a terminal
}

type cellFunc func(models.Entry, value.Map) value.Value

var builtins = map[string]cellFunc{
	"name":    func(entry models.Entry, _ value.Map) value.Value { return value.String(entry.Name) },
	"id":      func(entry models.Entry, _ value.Map) value.Value { return value.String(entry.ID) },
	"product": func(entry models.Entry, _ value.Map) value.Value { return value.String(entry.Product) },
	"zone":    firstOf("scaleway_zone"),
	"state":   firstOf("scaleway_state"),
	"address": firstOf(models.AnsibleHost),
	"tags":    firstOf("scaleway_tags"),
	"project": firstOf("scaleway_project_id"),
	"type": firstOf("scaleway_instance.commercial_type", "scaleway_elastic_metal.offer_name",
		"scaleway_apple_silicon.type", "scaleway_dedibox.offer_name"),
}

// ShortNames returns the columns that are no path.
func ShortNames() []string { return slices.Sorted(maps.Keys(builtins)) }

func firstOf(paths ...string) cellFunc {
	return func(_ models.Entry, variables value.Map) value.Value {
		for _, path := range paths {
			if found := follow(variables, strings.Split(path, "."), &miss{}); found != nil {
				return found
			}
		}
		return value.Null{}
	}
}

func isFact(variable string) bool { return len(facts.OfVariable(variable)) > 0 }

var subscriptsAsDots = strings.NewReplacer("['", ".", `["`, ".", "[", ".", "']", "", `"]`, "", "]", "")

// ParseColumns reads names with commas between them.
func ParseColumns(written string) ([]Column, error) {
	var columns []Column
	for name := range strings.SplitSeq(written, ",") {
		name = strings.TrimSpace(name)
		column := Column{Name: name, path: strings.Split(subscriptsAsDots.Replace(name), ".")}
		if builtin, isShort := builtins[strings.ToLower(name)]; isShort {
			column = Column{Name: strings.ToLower(name), builtin: builtin}
		}

		switch {
		case name == "":
		case slices.Contains(column.path, ""):
			return nil, fmt.Errorf("%s is not a path, such as scaleway_labels.env", text.Quote(name))
		case !slices.ContainsFunc(columns, func(c Column) bool { return c.Name == column.Name }):
			columns = append(columns, column)
		}
	}

	if len(columns) == 0 {
		return nil, errors.New("name some, such as " + DefaultColumns)
	}
	return columns, nil
}

// miss is where a path ended early, to suggest a spelling if no host has it.
type miss struct {
	found    bool
	key      string
	siblings []string
}

func (c Column) of(entry models.Entry, variables value.Map, missed *miss) value.Value {
	if c.builtin != nil {
		return c.builtin(entry, variables)
	}

	found := follow(variables, c.path, missed)
	if found == nil {
		return value.Null{}
	}
	missed.found = true
	return found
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
