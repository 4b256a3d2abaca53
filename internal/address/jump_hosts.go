package address

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// JumpHost is a machine that bastion.via picks. It need not be in the inventory.
type JumpHost struct {
	Host    *models.Host
	Address *models.Address // the public address that the hop dials, or nil
	Port    uint16
	User    string // "" leaves the user to ssh's config
	Key     hostkey.Check
}

// JumpHostVerdict says why a jump host was chosen or passed over.
type JumpHostVerdict struct {
	Host   *models.Host
	Reason string
}

// JumpHosts chooses among the machines that bastion.via picks.
type JumpHosts struct {
	oldestFirst []*JumpHost
	hopArgs     string
	byNetwork   map[string]Jump
}

// NewJumpHosts takes the machines for which bastion.via holds.
func NewJumpHosts(picked []*models.Host, rules Rules, policy hostkey.Policy) *JumpHosts {
	jumpHosts := &JumpHosts{hopArgs: rules.HopArgs, byNetwork: map[string]Jump{}}
	for _, host := range slices.SortedFunc(slices.Values(picked), byAge) {
		user := cmp.Or(rules.HopUser, host.SSHUser)
		if !openssh.IsPlainUser(user) {
			user = ""
		}

		jumpHosts.oldestFirst = append(jumpHosts.oldestFirst, &JumpHost{
			Host:    host,
			Address: publicAddress(host, rules.Priority),
			Port:    uint16(rules.HopPort),
			User:    user,
			Key:     hostkey.Decide(host, policy),
		})
	}
	return jumpHosts
}

func byAge(a, b *models.Host) int {
	return cmp.Or(created(a).Compare(created(b)), models.CompareMachines(a.Machine, b.Machine))
}

func created(host *models.Host) time.Time {
	if host.Extras == nil {
		return time.Time{}
	}
	return host.Extras.Created.Time()
}

// publicAddress follows address_priority as far as that names public addresses, and then takes IPv4 first.
func publicAddress(host *models.Host, priority []Preference) *models.Address {
	public := slice.Filter(slices.Concat(priority, DefaultPriority()), func(preference Preference) bool {
		return preference.Family == models.PublicIPv4 || preference.Family == models.PublicIPv6
	})
	choice, _ := Choose(host, Rules{Priority: public}) // only a network's name can be ambiguous
	return choice.Winner
}

// Choose takes the oldest usable jump host on a private address's network, so that adding one never moves the jump.
func (j *JumpHosts) Choose(address *models.Address) Jump {
	if address == nil || address.Via == nil {
		return Jump{}
	}

	networkID := address.Via.Network.ID
	if _, known := j.byNetwork[networkID]; !known {
		j.byNetwork[networkID] = j.chooseOn(networkID)
	}
	return j.byNetwork[networkID]
}

func (j *JumpHosts) chooseOn(networkID string) Jump {
	jump := Jump{HopArgs: j.hopArgs}
	var elsewhere []JumpHostVerdict

	for _, candidate := range j.oldestFirst {
		verdict := JumpHostVerdict{Host: candidate.Host}
		isOnNetwork := func(c models.Connection) bool { return c.Network.ID == networkID }

		switch {
		case !slices.ContainsFunc(candidate.Host.Connections, isOnNetwork):
			verdict.Reason = "it is not on this network"
			elsewhere = append(elsewhere, verdict)
			continue
		case candidate.Host.CommonState() != "running":
			verdict.Reason = "it is " + text.Safe(candidate.Host.State) + ", not running"
		case candidate.Address == nil:
			verdict.Reason = "it has no public address"
		case jump.JumpHost != nil:
			verdict.Reason = "an older jump host comes first"
		default:
			verdict.Reason = "the oldest running jump host on this network"
			jump.JumpHost = candidate
		}
		jump.ConsideredHosts = append(jump.ConsideredHosts, verdict)
	}

	jump.ConsideredHosts = append(jump.ConsideredHosts, elsewhere...)
	return jump
}

func (h *JumpHost) hop(arguments string) openssh.Hop {
	return openssh.Hop{User: h.User, Address: netip.AddrPortFrom(h.Address.Addr, h.Port), Arguments: arguments}
}
