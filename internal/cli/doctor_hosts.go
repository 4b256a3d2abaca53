package cli

import (
	"fmt"
	"slices"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/text"
)

func checkHosts(c *checkup, d decided) {
	for _, finding := range d.Findings {
		if finding.Fatal {
			c.add(broken, "hosts", finding.String())
		} else {
			c.add(caution, "hosts", finding.String())
		}
	}
	if len(d.Inventory) == 0 {
		c.add(caution, "hosts", d.emptiness())
		return
	}
	if !slices.ContainsFunc(d.Findings, func(f *inventory.Finding) bool { return f.Fatal }) {
		c.add(good, "hosts", fmt.Sprintf("%d in the inventory, %d left out, no collision", len(d.Inventory), len(d.Decisions)-len(d.Inventory)))
	}
	for _, idle := range d.IdleRules() {
		c.add(caution, "rules", idle)
	}
	checkReach(c, d)
}

func checkReach(c *checkup, d decided) {
	var addressless, walledIn []string
	for _, decision := range d.Decisions {
		switch {
		case !decision.Kept():
		case decision.AnsibleHost() == "":
			addressless = append(addressless, decision.Name)
		case decision.LacksJump():
			walledIn = append(walledIn, decision.Name)
		}
	}
	slices.Sort(addressless)
	slices.Sort(walledIn)
	if addressless != nil {
		c.add(caution, "addresses", "no address, so Ansible would dial the bare name: "+text.Some(addressless)+"\nrequire_address: true leaves such hosts out")
	}
	if walledIn != nil {
		c.add(caution, "addresses", "a private address and no jump: "+text.Some(walledIn)+"\nthat only works from inside the VPC; --explain HOST says how to reach each")
	}
}
