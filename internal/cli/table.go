package cli

import (
	"errors"

	"scw-inventory/internal/config"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/models"
	"scw-inventory/internal/table"
)

func tableModes() []mode {
	tableFlags := []string{"limit", "where", "columns", "sort", "no-header", "by", "sum"}
	return []mode{
		{name: "table", flags: tableFlags, formats: table.Formats(), offline: true, run: (*run).table},
		{name: "history", operands: "[HOST]", flags: []string{"since"}, formats: table.Formats(), run: (*run).history},
	}
}

func (r *run) table() error {
	selection, err := r.selection()
	if err != nil {
		return err
	}

	read := r.liveQuery
	if r.fromSnapshot != "" {
		read = r.recordedQuery
	}
	query, inventory, err := read(selection)
	if err != nil {
		return err
	}

	hosts, err := r.selectHosts(inventory, selection)
	if err != nil {
		return err
	}
	rows, err := query.Run(inventory, hosts)
	if err != nil {
		return err
	}

	rows.NoHeader = r.noHeader
	return r.printTable(rows)
}

// liveQuery returns the query, and an inventory that has whatever the query and the selection read.
func (r *run) liveQuery(selection table.Selection) (table.Query, models.Inventory, error) {
	cfg, err := r.loadConfig()
	if err != nil {
		return table.Query{}, nil, err
	}
	query, err := r.query(cfg.VariableNames())
	if err != nil {
		return table.Query{}, nil, err
	}
	if err := provide(cfg, append(query.Needs(), selection.Variables()...)); err != nil {
		return table.Query{}, nil, err
	}

	d, err := r.decideDespiteCollisions(cfg)
	if err != nil {
		return table.Query{}, nil, err
	}
	if r.format != "csv" && r.format != "json" { // a script counts on its columns
		query = query.TellingApart(d.Inventory, d.projects)
	}
	return query, d.Inventory, nil
}

// recordedQuery is liveQuery, from a snapshot.
func (r *run) recordedQuery(selection table.Selection) (table.Query, models.Inventory, error) {
	inventory, err := r.recordedInventory()
	if err != nil {
		return table.Query{}, nil, err
	}

	recorded := table.RecordedIn(inventory)
	query, err := r.query(recorded.Names())
	if err != nil {
		return table.Query{}, nil, err
	}

	err = recorded.Check(append(query.Needs(), selection.Variables()...), r.fromSnapshot)
	return query, inventory, mistakeAsUsage(err)
}

func (r *run) query(variables []string) (table.Query, error) {
	query, err := table.ParseQuery(table.Options{Columns: r.columns, By: r.by, Sum: r.sum, Sort: r.sort}, variables)
	if err != nil {
		return table.Query{}, usageError{err}
	}
	return query, nil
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
	hosts, warnings, err := selection.Hosts(inventory, r.declaredGroups...)
	r.warn(warnings...)
	return hosts, mistakeAsUsage(err)
}

// printTable prints rows in the format that --format names, and says their warnings.
func (r *run) printTable(rows table.Table) error {
	r.warn(rows.Warnings...)
	return r.print(rows.Format(r.format, r.style()))
}

// provide has this run read whatever else these variables take.
func provide(cfg *config.Config, variables []expr.Name) error {
	return mistakeAsUsage(table.Provide(variables, cfg.VariableNames(), cfg.Provide))
}

// liveInventoryFor returns an inventory that is safe to connect by, and that has these variables.
func (r *run) liveInventoryFor(variables []expr.Name) (models.Inventory, error) {
	cfg, err := r.loadConfig()
	if err != nil {
		return nil, err
	}
	if err := provide(cfg, variables); err != nil {
		return nil, err
	}
	return r.trusted(cfg, false)
}

// recordedInventoryFor refuses a snapshot that lacks one of these variables.
func (r *run) recordedInventoryFor(variables []expr.Name) (models.Inventory, error) {
	inventory, err := r.recordedInventory()
	if err != nil {
		return nil, err
	}
	return inventory, mistakeAsUsage(table.RecordedIn(inventory).Check(variables, r.fromSnapshot))
}

func mistakeAsUsage(err error) error {
	if errors.As(err, new(table.Mistake)) {
		return usageError{err}
	}
	return err
}
