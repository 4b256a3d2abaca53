package render

import (
	"cmp"
	"fmt"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// hostKeyCheck is how ssh checks one machine's key.
type hostKeyCheck struct {
	Check  string    `json:"check"` // by_address, by_id, published or refused
	Reason string    `json:"reason"`
	Keys   []hostKey `json:"keys,omitempty"`
}

type hostKey struct {
	Type        string `json:"type"`
	Fingerprint string `json:"fingerprint"`
}

func explainHostKey(check hostkey.Check) *hostKeyCheck {
	explained := &hostKeyCheck{Check: cmp.Or(string(check.Method), string(hostkey.ByAddress)), Reason: check.String()}
	for _, key := range check.Keys {
		explained.Keys = append(explained.Keys, hostKey(key))
	}
	return explained
}

func (e *Explanation) explainJump(d *inventory.Decision, rules *inventory.Rules) {
	chosen := d.Address.Winner
	isPrivate := chosen != nil && chosen.Via != nil
	if !d.Kept() || (!isPrivate && !rules.Address.Bastion) {
		return
	}

	e.Jump = "none"
	_, composed := d.Constructed.Variables.Get(models.AnsibleSSHArgs)
	switch {
	case composed && d.LacksJump():
		e.Jump += ": " + rules.Cite("compose") + " replaces " + models.AnsibleSSHArgs +
			"; to keep a jump, add to that variable with ~"
	case composed:
		e.Jump = "left to the " + models.AnsibleSSHArgs + " of " + rules.Cite("compose")
	case d.AddressReplaced():
		e.Jump += ": a jump only holds for the address that it was found for"
	case !isPrivate:
		e.Jump += ": only a private address needs one"
	case !rules.Address.Bastion:
		e.Jump += ": " + rules.Cite("bastion") + " is off"
	case d.Jump.Found() && d.HostKeyAlias:
		e.Jump = d.Jump.Destination() + ", with a HostKeyAlias: another host has this address"
	case d.Jump.Found():
		e.Jump = d.Jump.Destination()
	case rules.Address.Via != nil:
		e.Jump += ": " + rules.Cite("bastion.via") + " picks no usable jump host on " + chosen.Via.Network.String()
	case chosen.Addr.Is6():
		e.Jump += ": gateways forward IPv4 only"
	case len(d.Jump.Considered) == 0:
		e.Jump += ": no Public Gateway is attached to " + chosen.Via.Network.String()
	}

	for _, verdict := range d.Jump.Considered {
		gateway := verdict.Gateway
		reason := fmt.Sprintf("gateway %s in %s: %s", text.Quote(gateway.Name), gateway.Zone, verdict.Reason)
		e.JumpReasons = append(e.JumpReasons, reason)
	}
	for _, verdict := range d.Jump.ConsideredHosts {
		host := verdict.Host
		reason := fmt.Sprintf("jump host %s in %s: %s", text.Quote(host.Name), host.Zone, verdict.Reason)
		e.JumpReasons = append(e.JumpReasons, reason)
	}

	if d.UsesBastion() && d.Jump.JumpHost != nil {
		e.JumpHostKey = explainHostKey(d.Jump.JumpHost.Key)
	}
}

func (e Explanation) writeSSH(s *sheet) {
	s.line("Jump", "", e.Jump)
	for _, reason := range e.JumpReasons {
		s.line("", Dim, reason)
	}

	e.JumpHostKey.write(s, "Jump key")
	e.HostKey.write(s, "Host key")
}

func (c *hostKeyCheck) write(s *sheet, label string) {
	if c == nil {
		return
	}

	s.line(label, "", c.Reason)
	for _, key := range c.Keys {
		s.line("", Dim, key.Type+" "+key.Fingerprint)
	}
}
