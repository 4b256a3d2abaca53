package inventory

import (
	"cmp"
	"slices"

	"scw-inventory/internal/address"
	"scw-inventory/internal/constructed"
	"scw-inventory/internal/filter"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/value"
)

// Decision is all that was decided about one machine, with the reasons.
type Decision struct {
	Host      *models.Host
	Name      string // differs from Naming.Name when it was given a suffix
	Exclusion *filter.Exclusion
	Findings  []*Finding

	Address      address.Choice
	Jump         address.Jump
	HostKeyAlias bool
	Filtered     []rule.Outcome
	Naming       hostname.Choice
	Native       []*groups.Group
	Constructed  constructed.Result
}

// Kept tells whether the machine is in the inventory.
func (d *Decision) Kept() bool { return d.Name != "" && d.Exclusion == nil }

// Variables returns the host's variables, composed ones included.
func (d *Decision) Variables() value.Map {
	variables := hostvars.Facts{Host: d.Host, Address: d.Address.Winner, Jump: d.ActiveJump(), HostKeyAlias: d.HostKeyAlias}.Variables()
	for _, composed := range d.Constructed.Variables {
		variables.Set(composed.Key, composed.Value)
	}
	return variables
}

// AnsibleHost is what Ansible will dial, or "".
func (d *Decision) AnsibleHost() string {
	return cmp.Or(d.Constructed.Variables.Text(models.AnsibleHost), d.chosenAddress())
}

// AddressReplaced tells whether compose gave another ansible_host than the one chosen.
func (d *Decision) AddressReplaced() bool {
	composed := d.Constructed.Variables.Text(models.AnsibleHost)
	return composed != "" && composed != d.chosenAddress()
}

// ActiveJump is the jump, which only holds for the address that it was found for.
func (d *Decision) ActiveJump() address.Jump {
	if d.AddressReplaced() {
		return address.Jump{}
	}
	return d.Jump
}

// Outcomes returns what each of the config's expressions gave, in the order they ran.
func (d *Decision) Outcomes() []rule.Outcome {
	return slices.Concat(d.Filtered, d.Naming.Outcomes, d.Constructed.Outcomes)
}

// Groups returns the groups that the host is directly in.
func (d *Decision) Groups() []*groups.Group {
	return slices.DeleteFunc(slices.Concat(d.Native, d.Constructed.Groups), isReserved)
}

// allGroups adds the groups that hold the host's groups, and those with a reserved name.
func (d *Decision) allGroups() []*groups.Group {
	all := slices.Concat(d.Native, d.Constructed.Groups)
	for _, nesting := range d.Constructed.Parents {
		all = append(all, nesting.Parent)
	}
	return all
}

func (d *Decision) chosenAddress() string {
	if d.Address.Winner == nil {
		return ""
	}
	return d.Address.Winner.Addr.String()
}

func (d *Decision) entry() models.Entry {
	entry := models.Entry{Product: d.Host.Product, ID: d.Host.ID, Name: d.Name, Groups: groupNames(d.Groups()), Variables: d.Variables}
	for _, nesting := range d.Constructed.Parents {
		if !isReserved(nesting.Child) && !isReserved(nesting.Parent) {
			entry.Nesting = append(entry.Nesting, models.Nesting{Child: nesting.Child.Name, Parent: nesting.Parent.Name})
		}
	}
	return entry
}

func isReserved(group *groups.Group) bool { return models.IsReserved(group.Name) }

func groupNames(all []*groups.Group) []string {
	names := make([]string, len(all))
	for i, group := range all {
		names[i] = group.Name
	}
	slices.Sort(names)
	return slices.Compact(names)
}
