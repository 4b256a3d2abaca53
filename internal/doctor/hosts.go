package doctor

import (
	"fmt"
	"slices"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/text"
)

func checkHosts(r *Report, result *inventory.Result) {
	refusals := result.Messages(inventory.Fatal)
	for _, message := range refusals {
		r.add(broken, "hosts", message)
	}
	for _, message := range result.Messages(inventory.Warning) {
		r.add(caution, "hosts", message)
	}

	if len(refusals) == 0 && len(result.Inventory) == 0 {
		r.add(caution, "hosts", result.Emptiness())
	}
	if len(result.Inventory) == 0 {
		return
	}

	if len(refusals) == 0 {
		leftOut := len(result.Decisions) - len(result.Inventory)
		r.add(good, "hosts", fmt.Sprintf("%d in the inventory, %d left out, no collision", len(result.Inventory), leftOut))
	}
	for _, idle := range result.IdleRules() {
		r.add(caution, "rules", idle)
	}
	checkAddresses(r, result)
	checkPublishedKeys(r, result)
}

func checkAddresses(r *Report, result *inventory.Result) {
	addressless := keptNames(result, func(host *inventory.Decision) bool { return host.AnsibleHost() == "" })
	if len(addressless) > 0 {
		r.add(caution, "addresses", "no address, so Ansible would dial the bare name: "+text.Some(addressless)+
			"\nrequire_address: true leaves such hosts out")
	}

	// With bastion on, these hosts are a finding, unless the config says to dial them directly.
	direct := keptNames(result, (*inventory.Decision).LacksJump)
	if len(direct) > 0 && !result.Rules.Address.Bastion {
		r.add(caution, "addresses", "a private address and no jump: "+text.Some(direct)+
			"\nthat only works from inside the VPC; --explain HOST says how to reach each")
	}
}

// keptNames returns the sorted names of the inventory's hosts that pass a test.
func keptNames(result *inventory.Result, test func(*inventory.Decision) bool) []string {
	var names []string
	for _, decision := range result.Decisions {
		if decision.Kept() && test(decision) {
			names = append(names, decision.Name)
		}
	}
	slices.Sort(names)
	return names
}
