package inventory

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/address"
	"scw-inventory/internal/constructed"
	"scw-inventory/internal/filter"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/value"
)

// Decision is all that was decided about one machine, with the reasons.
type Decision struct {
	Host      *models.Host
	Name      string // differs from Naming.Name when it was given a suffix
	Exclusion *filter.Exclusion
	Refusal   error // why nothing more could be decided
	Findings  []*Finding

	Address      address.Choice
	Jump         address.Jump
	HostKeyAlias bool
	Filtered     []rule.Outcome
	Naming       hostname.Choice
	Native       []*groups.Group
	Constructed  constructed.Result

	hostKeys hostkey.Policy
}

// Kept tells whether the machine is in the inventory.
func (d *Decision) Kept() bool { return d.Name != "" && d.Exclusion == nil }

// Variables returns the host's variables, composed ones included.
func (d *Decision) Variables() value.Map {
	variables := d.ownVariables(d.ActiveJump())
	variables.Overlay(d.Constructed.Variables)
	return variables
}

// HostKey is how ssh checks the machine's key. The options of ssh come from the variables, which compose may replace.
func (d *Decision) HostKey() hostkey.Check { return hostkey.OfHost.Read(d.Variables()) }

// Target is what Ansible's ssh will dial, or "". A composed ansible_ssh_host beats ansible_host.
func (d *Decision) Target() string { return openssh.Address(d.Variables()) }

// Port is the port that Ansible will dial. A composed one may be any text.
func (d *Decision) Port() string { return openssh.Port(d.Constructed.Variables) }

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

// DialledAddress is the machine's own address that Ansible will dial.
// It is nil when there is no ansible_host, or when compose sets it to anything else, such as a name.
func (d *Decision) DialledAddress() *models.Address {
	if !d.AddressReplaced() {
		return d.Address.Winner
	}
	for i, candidate := range d.Host.Addresses {
		if candidate.Addr.String() == d.AnsibleHost() {
			return &d.Host.Addresses[i]
		}
	}
	return nil
}

// HasJump tells whether ssh will go through another machine: our bastion, or one that compose names.
func (d *Decision) HasJump() bool {
	_, replaced := d.Constructed.Variables.Get(models.AnsibleSSHArgs)
	if d.ActiveJump().Found() && !replaced {
		return true
	}
	return openssh.HasJump(d.Constructed.Variables)
}

// UsesBastion tells whether ssh will go through the gateway or jump host that was chosen: compose may replace it.
func (d *Decision) UsesBastion() bool {
	jump := d.ActiveJump()
	return jump.Found() && strings.Contains(d.Variables().Text(models.AnsibleSSHArgs), jump.Hop().Argument())
}

// LacksJump tells whether Ansible would dial one of the host's private addresses directly.
func (d *Decision) LacksJump() bool {
	dialled := d.DialledAddress()
	return dialled != nil && dialled.Via != nil && !d.HasJump()
}

// Outcomes returns what each of the config's expressions gave, in the order they ran.
func (d *Decision) Outcomes() []rule.Outcome {
	return slices.Concat(d.Filtered, d.Naming.Outcomes, d.Constructed.Outcomes)
}

// allGroups returns every group that a rule gave the host, parents and reserved names included.
func (d *Decision) allGroups() []*groups.Group {
	all := slices.Concat(d.Native, d.Constructed.Groups)
	for _, nesting := range d.Constructed.Parents {
		all = append(all, nesting.Parent)
	}
	return all
}

// ownVariables returns the host's variables before compose.
func (d *Decision) ownVariables(jump address.Jump) value.Map {
	input := hostvars.Input{
		Host:         d.Host,
		Address:      d.Address.Winner,
		Jump:         jump,
		HostKey:      hostkey.Decide(d.Host, d.hostKeys),
		HostKeyAlias: d.HostKeyAlias,
	}
	return input.Variables()
}

func (d *Decision) chosenAddress() string {
	if d.Address.Winner == nil {
		return ""
	}
	return d.Address.Winner.Addr.String()
}

// Entry is the decision without its reasons.
func (d *Decision) Entry() models.Entry {
	direct := slices.DeleteFunc(slices.Concat(d.Native, d.Constructed.Groups), isReserved)
	entry := models.Entry{
		Product:   d.Host.Product,
		ID:        d.Host.ID,
		Name:      d.Name,
		Address:   d.AnsibleHost(),
		Groups:    groupNames(direct),
		Variables: d.Variables,
	}

	for _, link := range d.Constructed.Parents {
		if !isReserved(link.Child) && !isReserved(link.Parent) {
			entry.Nesting = append(entry.Nesting, models.Nesting{Child: link.Child.Name, Parent: link.Parent.Name})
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
