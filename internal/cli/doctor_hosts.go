package cli

import (
	"fmt"
	"slices"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/text"
)

func checkHosts(c *checkup, d decided) {
	refusals := d.Messages(inventory.Fatal)
	for _, message := range refusals {
		c.add(broken, "hosts", message)
	}
	for _, message := range d.Messages(inventory.Warning) {
		c.add(caution, "hosts", message)
	}

	if len(refusals) == 0 && len(d.Inventory) == 0 {
		c.add(caution, "hosts", d.emptiness())
	}
	if len(d.Inventory) == 0 {
		return
	}

	if len(refusals) == 0 {
		leftOut := len(d.Decisions) - len(d.Inventory)
		c.add(good, "hosts", fmt.Sprintf("%d in the inventory, %d left out, no collision", len(d.Inventory), leftOut))
	}
	for _, idle := range d.IdleRules() {
		c.add(caution, "rules", idle)
	}
	checkAddresses(c, d)
}

func checkAddresses(c *checkup, d decided) {
	addressless := keptNames(d, func(host *inventory.Decision) bool { return host.AnsibleHost() == "" })
	if len(addressless) > 0 {
		c.add(caution, "addresses", "no address, so Ansible would dial the bare name: "+text.Some(addressless)+
			"\nrequire_address: true leaves such hosts out")
	}

	// With bastion on, these hosts are a finding, unless the config says to dial them directly.
	direct := keptNames(d, (*inventory.Decision).LacksJump)
	if len(direct) > 0 && !d.Rules.Address.Bastion {
		c.add(caution, "addresses", "a private address and no jump: "+text.Some(direct)+
			"\nthat only works from inside the VPC; --explain HOST says how to reach each")
	}
}

// keptNames returns the sorted names of the inventory's hosts that pass a test.
func keptNames(d decided, test func(*inventory.Decision) bool) []string {
	var names []string
	for _, decision := range d.Decisions {
		if decision.Kept() && test(decision) {
			names = append(names, decision.Name)
		}
	}
	slices.Sort(names)
	return names
}
