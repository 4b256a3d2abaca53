package cli

import (
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/render"
	"scw-inventory/internal/snapshot"
	"scw-inventory/internal/text"
)

// inventory is what --list, --host and --ssh-config serve: a snapshot's, or one decided now.
func (r *run) inventory() (models.Inventory, error) {
	if r.fromSnapshot != "" {
		return r.recordedInventory()
	}

	cfg, err := r.loadConfig()
	if err != nil {
		return nil, err
	}
	return r.trusted(cfg, false)
}

func (r *run) recordedInventory() (models.Inventory, error) {
	recorded, err := snapshot.Load(r.fromSnapshot)
	if err != nil {
		return nil, err
	}

	r.declaredGroups = recorded.DeclaredGroups
	if recorded.Len() == 0 {
		r.warn("the inventory is empty: the snapshot " + r.fromSnapshot + " holds no host")
	}

	inventory := recorded.Inventory()
	if r.config != nil && r.config.ForPlugin && len(inventory) > 0 && !hasAccount(inventory[0]) {
		r.warn(withDetails("the snapshot "+r.fromSnapshot+" left out scaleway_id or scaleway_project_id, "+
			"so a task may act in another account than its host's", "take it again, with neither in snapshot_ignore"))
	}
	return inventory, nil
}

// hasAccount tells whether a task can know which account the host is in.
func hasAccount(entry models.Entry) bool {
	variables := entry.Variables()
	return variables.Text("scaleway_id") != "" && variables.Text("scaleway_project_id") != ""
}

func (r *run) list() error {
	inventory, err := r.inventory()
	if err != nil {
		return err
	}

	options := render.ListOptions{
		DeclaredGroups:  r.declaredGroups,
		SharesAddresses: r.config != nil && r.config.ForPlugin && r.config.Rules.ShareAddresses,
	}
	return unwritten(render.List(r.Stdout, inventory, options))
}

func (r *run) host() error {
	inventory, err := r.inventory()
	if err != nil {
		return err
	}

	wanted := r.operands[0]
	var names []string
	for _, entry := range inventory {
		if entry.Name == wanted {
			return r.print(string(render.Host(inventory, entry)))
		}
		names = append(names, entry.Name)
	}

	// Ansible's protocol wants an empty map for a host that the inventory does not know.
	r.warn("no host is named " + text.Quote(wanted) + match.Hint(wanted, names))
	return r.print("{}\n")
}
