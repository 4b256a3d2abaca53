package inventory

import (
	"fmt"
	"strings"

	"scw-inventory/internal/address"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// route is the way to a host: two hosts with one route are one machine to Ansible.
type route struct{ host, port, jump string }

func routeOf(d *Decision) route {
	r := route{host: strings.ToLower(d.AnsibleHost()), port: d.Port()}

	jump := d.ActiveJump()
	if arguments, composed := d.Constructed.Variables.Get(models.AnsibleSSHArgs); composed {
		r.jump = expr.Text(arguments)
	} else if jump.Found() {
		r.jump = jump.Destination()
	}
	return r
}

func (r route) String() string {
	words := r.host
	if r.port != openssh.DefaultPort {
		words += " port " + text.Safe(r.port)
	}
	if r.jump != "" {
		words += " through " + text.Safe(r.jump)
	}
	return words
}

// aliasHostKeys keeps known_hosts from taking one address behind two bastions for one machine.
func (b *builder) aliasHostKeys(kept []*Decision) {
	jumps := map[string]string{} // by address
	reused := map[string]bool{}
	for _, d := range kept {
		r := routeOf(d)
		if jump, seen := jumps[r.host]; seen && jump != r.jump {
			reused[r.host] = true
		}
		jumps[r.host] = r.jump
	}

	for _, d := range kept {
		if d.ActiveJump().Found() && reused[routeOf(d).host] {
			d.HostKeyAlias = true
			b.budget.NextHost()
			b.construct(d)
		}
	}
}

// checkJumps reports, in one finding, the hosts that were to be reached through a bastion and have none.
func (b *builder) checkJumps(kept []*Decision) {
	rules := b.Rules.Address
	if !rules.Bastion || rules.IfMissing == address.DirectIfMissing {
		return
	}
	lacking := slice.Filter(kept, func(d *Decision) bool { return d.LacksJump() })
	if len(lacking) == 0 {
		return
	}

	finding := Finding{
		Code: NoJump,
		Title: fmt.Sprintf("%s is on, but Ansible would dial the private address of %s with no jump",
			b.Rules.Cite("bastion"), text.Count(len(lacking), "host")),
		Fix: "from outside the VPC that fails, or reaches another machine that has the same address\n" +
			"to stop the run, set bastion: {if_missing: refuse}; from inside the VPC, if_missing: direct",
	}
	if rules.IfMissing == address.RefuseIfMissing {
		finding.Severity = Fatal
		finding.Fix = "give them a bastion or exclude them; " + b.Rules.Cite("bastion.if_missing") + " is refuse"
	}

	cause := func(d *Decision) string {
		return "on " + d.DialledAddress().Via.Network.String() + ", " + b.WhyNoJump(d)
	}
	for _, alike := range groupBy(lacking, cause) {
		names := make([]string, len(alike))
		for i, d := range alike {
			names[i] = d.Name
		}
		finding.add(text.Some(names) + ": " + cause(alike[0]))
	}
	b.report(finding, lacking...)
}

// WhyNoJump says why a host for which LacksJump is true got none, although bastion is on.
func (r *Result) WhyNoJump(d *Decision) string {
	switch {
	case d.DialledAddress().Addr.Is6() && r.Rules.Address.Via == nil:
		return "the address is IPv6, and gateways forward IPv4 only"
	case d.AddressReplaced():
		return r.Rules.Cite("compose") + " sets another ansible_host; choose it with address_priority instead"
	case d.Jump.Found():
		return r.Rules.Cite("compose") + " replaces " + models.AnsibleSSHArgs + "; add to that variable with ~"
	case r.Rules.Address.Via != nil:
		return r.whyNoJumpHost(d.Jump.ConsideredHosts)
	case len(d.Jump.Considered) == 0:
		return "no Public Gateway was found"
	}

	reasons := make([]string, len(d.Jump.Considered))
	for i, verdict := range d.Jump.Considered {
		reasons[i] = "gateway " + text.Quote(verdict.Gateway.Name) + " cannot be used: " + verdict.Reason
	}
	return strings.Join(reasons, "; ")
}
