package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/table"
	"scw-inventory/internal/text"
)

func tableModes() []mode {
	formats := []string{"text", "markdown", "csv", "json"}
	tableFlags := []string{"limit", "where", "columns", "sort", "no-header", "by", "sum"}
	return []mode{
		{name: "table", flags: tableFlags, formats: formats, offline: true, run: (*run).table},
	}
}

func (r *run) table() error {
	query, err := r.tableQuery()
	if err != nil {
		return err
	}

	read := r.liveInventoryFor
	if r.fromSnapshot != "" {
		read = r.recordedInventoryFor
	}
	inventory, err := read(query.Variables())
	if err != nil {
		return err
	}

	rows, err := table.Build(inventory, query)
	if errors.As(err, new(table.PatternError)) {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	r.warn(rows.Warnings...)

	switch r.format {
	case "markdown":
		return r.print(rows.Markdown())
	case "csv":
		return r.print(rows.CSV())
	case "json":
		return r.print(rows.JSON())
	}
	return r.print(rows.Text(r.style(), terminalWidth(r.Stdout)))
}

func (r *run) tableQuery() (table.Query, error) {
	columns, err := table.ParseColumns(cmp.Or(strings.Join(r.columns, ","), table.DefaultColumns))
	if err != nil {
		return table.Query{}, usage("--columns: %v", err)
	}

	query := table.Query{Limit: r.limit, Columns: columns}
	for _, source := range r.where {
		name := "--where " + text.Quote(source)
		parsed, err := expr.Parse(source)
		if err != nil {
			return table.Query{}, usage("%s: %v", name, err)
		}
		query.Where = append(query.Where, &rule.Rule{Name: name, Expr: parsed})
	}
	return query, nil
}

// liveInventoryFor reads, for this run only, whatever else these variables take.
func (r *run) liveInventoryFor(variables []string) (models.Inventory, error) {
	cfg, err := r.loadConfig()
	if err != nil {
		return nil, err
	}

	known := cfg.VariableNames()
	for _, variable := range variables {
		if !slices.Contains(known, variable) {
			return nil, unknownVariable(variable, known)
		}
		if err := cfg.Provide(variable); err != nil {
			return nil, usageError{err}
		}
	}
	return r.trusted(cfg, false)
}

// recordedInventoryFor refuses a variable that was not recorded: an empty column would read as "none".
func (r *run) recordedInventoryFor(variables []string) (models.Inventory, error) {
	inventory, err := r.recordedInventory()
	if err != nil || len(variables) == 0 || len(inventory) == 0 {
		return inventory, err
	}

	recorded := map[string]bool{}
	for _, entry := range inventory {
		for _, variable := range entry.Variables() {
			recorded[variable.Key] = true
		}
	}

	known := slices.Concat(slices.Collect(maps.Keys(recorded)), hostvars.Names(), constructed.MagicNames())
	for _, variable := range variables {
		switch {
		case !slices.Contains(known, variable):
			return nil, unknownVariable(variable, known)
		case !recorded[variable] && hostvars.IsOptIn(variable):
			return nil, fmt.Errorf("the snapshot %s does not hold %s; take it again with a config that asks for that, "+
				"as facts does, or read the account", r.fromSnapshot, variable)
		}
	}
	return inventory, nil
}

func unknownVariable(variable string, known []string) error {
	hint := cmp.Or(match.Hint(variable, slices.Concat(table.ShortNames(), known)), "; --host NAME shows those of a host")
	if slices.Contains(known, "scaleway_"+variable) {
		hint = fmt.Sprintf("; did you mean %q?", "scaleway_"+variable)
	} else if slices.Contains(table.ShortNames(), variable) {
		hint = "; that is only a column's name, and --host NAME shows the variables"
	}
	return usage("no host has a variable %s%s", text.Quote(variable), hint)
}
