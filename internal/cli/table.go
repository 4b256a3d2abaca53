package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/config"
	"scw-inventory/internal/constructed"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/table"
	"scw-inventory/internal/text"
)

func tableModes() []mode {
	tableFlags := []string{"limit", "where", "columns", "sort", "no-header", "by", "sum"}
	return []mode{
		{name: "table", flags: tableFlags, formats: table.Formats(), offline: true, run: (*run).table},
	}
}

func (r *run) table() error {
	columns, err := table.ParseColumns(cmp.Or(strings.Join(r.columns, ","), table.DefaultColumns))
	if err != nil {
		return usage("--columns: %v", err)
	}
	selection, err := r.selection()
	if err != nil {
		return err
	}

	read := r.liveInventoryFor
	if r.fromSnapshot != "" {
		read = r.recordedInventoryFor
	}
	inventory, err := read(slices.Concat(table.Variables(columns), selection.Variables()))
	if err != nil {
		return err
	}
	hosts, err := r.selectHosts(inventory, selection)
	if err != nil {
		return err
	}
	return r.printTable(table.Build(hosts, columns))
}

// selection reads --limit and --where.
func (r *run) selection() (table.Selection, error) {
	selection, err := table.ParseSelection(r.limit, r.where)
	if err != nil {
		return table.Selection{}, usageError{err}
	}
	return selection, nil
}

// selectHosts returns the hosts that the selection keeps, and says its warnings.
func (r *run) selectHosts(inventory models.Inventory, selection table.Selection) (models.Inventory, error) {
	hosts, warnings, err := selection.Hosts(inventory)
	if errors.As(err, new(table.PatternError)) {
		return nil, usageError{err}
	}
	r.warn(warnings...)
	return hosts, err
}

// printTable prints rows in the format that --format names, and says their warnings.
func (r *run) printTable(rows table.Table) error {
	r.warn(rows.Warnings...)
	return r.print(rows.Format(r.format, r.style()))
}

// provide has this run read whatever else these variables take.
func provide(cfg *config.Config, variables []string) error {
	known := cfg.VariableNames()
	for _, variable := range variables {
		if !slices.Contains(known, variable) {
			return unknownVariable(variable, known)
		}
		if err := cfg.Provide(variable); err != nil {
			return usageError{err}
		}
	}
	return nil
}

func (r *run) liveInventoryFor(variables []string) (models.Inventory, error) {
	cfg, err := r.loadConfig()
	if err != nil {
		return nil, err
	}
	if err := provide(cfg, variables); err != nil {
		return nil, err
	}

	d, err := r.decideDespiteCollisions(cfg)
	if err != nil {
		return nil, err
	}
	return d.Inventory, nil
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
