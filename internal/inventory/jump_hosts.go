package inventory

import (
	"fmt"
	"strings"

	"scw-inventory/internal/address"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// pickJumpHosts applies bastion.via to every machine that was read: a jump host is often left out of the inventory.
func (b *builder) pickJumpHosts(hosts []*models.Host) *address.JumpHosts {
	var picked []*models.Host
	for _, host := range hosts {
		d, _ := b.newDecision(host) // a machine whose own address is ambiguous can still be a jump host

		b.budget.NextHost()
		outcome := b.budget.Apply(b.Rules.Address.Via, d.Variables())
		if outcome.Failed() {
			b.reportFailure(d, outcome)
		}
		if outcome.Holds() {
			picked = append(picked, host)
		}
	}
	return address.NewJumpHosts(picked, b.Rules.Address, b.Rules.HostKeys)
}

// whyNoJumpHost says why each machine that bastion.via picks was passed over.
func (r *Result) whyNoJumpHost(considered []address.JumpHostVerdict) string {
	if len(considered) == 0 {
		return r.Rules.Cite("bastion.via") + " holds for no machine"
	}

	const shown = 10
	var reasons []string
	for _, verdict := range considered[:min(len(considered), shown)] {
		reasons = append(reasons, "jump host "+text.Quote(verdict.Host.Name)+" cannot be used: "+verdict.Reason)
	}
	if len(considered) > shown {
		reasons = append(reasons, fmt.Sprintf("--explain HOST has %d more", len(considered)-shown))
	}
	return strings.Join(reasons, "; ")
}
