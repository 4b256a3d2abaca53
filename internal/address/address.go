// Package address chooses the address that Ansible dials, and the bastion to reach it through.
package address

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
)

// Rules is how to choose.
type Rules struct {
	Priority []Preference
	Network  string // if set, the name or id of the only network whose addresses are eligible
	Required bool   // a host with no address is left out

	Bastion   bool
	IfMissing IfMissing
	HopArgs   string // ssh options for the connection to the bastion itself

	Via     *rule.Rule // picks the user's own jump hosts; nil for gateways
	HopUser string     // on a jump host; "" for the machine's own
	HopPort int
}

// Preference is an entry of address_priority: a family, or a network's name or id.
type Preference struct {
	Family  models.Family
	Network string
}

func (p Preference) String() string {
	if p.Network != "" {
		return "network:" + p.Network
	}
	return string(p.Family)
}

// DefaultPriority prefers IPv4 to IPv6, and then private to public.
func DefaultPriority() []Preference {
	var priority []Preference
	for _, family := range models.Families() {
		priority = append(priority, Preference{Family: family})
	}
	return priority
}

// Networks returns the names and ids of the networks that the rules speak of.
func (r Rules) Networks() []string {
	var networks []string
	if r.Network != "" {
		networks = append(networks, r.Network)
	}
	for _, preference := range r.Priority {
		if preference.Network != "" {
			networks = append(networks, preference.Network)
		}
	}
	return networks
}

// Reason is why an address won or lost.
type Reason uint8

// The reasons.
const (
	Undecided Reason = iota
	Chosen
	OutsideNetwork
	NotInPriority
	LaterInPriority
	NewerAttachment
	LaterOnNetwork
	LessDependable
	Higher
)

// Verdict says why one address won or lost.
type Verdict struct {
	Reason Reason
	Rank   int // its first entry in the priority, if it has one
}

// Choice is the address chosen, and why.
type Choice struct {
	Winner   *models.Address // nil when there is none
	Verdicts []Verdict       // one for each of the host's addresses
}

// Choose takes the first address of the first preference that has one.
// It fails when a network's name stands for two of the host's networks.
func Choose(host *models.Host, rules Rules) (Choice, error) {
	choice := Choice{Verdicts: make([]Verdict, len(host.Addresses))}
	for _, name := range rules.Networks() {
		if err := checkUnambiguous(host, name); err != nil {
			return choice, err
		}
	}

	best := len(rules.Priority)
	for i, address := range host.Addresses {
		rank := rules.rank(address)
		choice.Verdicts[i].Rank = rank

		switch {
		case rules.Network != "" && !isOn(address, rules.Network):
			choice.Verdicts[i].Reason = OutsideNetwork
		case rank < 0:
			choice.Verdicts[i].Reason = NotInPriority
		case rank < best:
			best = rank
			choice.Winner = &host.Addresses[i]
		}
	}

	for i, verdict := range choice.Verdicts {
		if verdict.Reason == Undecided {
			choice.Verdicts[i].Reason = compareWithWinner(&host.Addresses[i], choice.Winner, verdict.Rank > best)
		}
	}
	return choice, nil
}

// rank is the index of the first preference that the address satisfies, or -1.
func (r Rules) rank(address models.Address) int {
	return slices.IndexFunc(r.Priority, func(preference Preference) bool {
		return preference.Family == address.Family() || isOn(address, preference.Network)
	})
}

func compareWithWinner(address, winner *models.Address, ranksLater bool) Reason {
	switch {
	case address == winner:
		return Chosen
	case ranksLater:
		return LaterInPriority
	case address.Via != winner.Via:
		return NewerAttachment
	case address.Family() != winner.Family():
		return LaterOnNetwork
	case address.Note != winner.Note:
		return LessDependable
	}
	return Higher
}

func isOn(address models.Address, network string) bool {
	return address.Via != nil && network != "" && hasNameOrID(address.Via.Network.Network, network)
}

func hasNameOrID(network models.Network, nameOrID string) bool {
	return network.Name == nameOrID || strings.EqualFold(network.ID, nameOrID)
}

func checkUnambiguous(host *models.Host, name string) error {
	var namesakes []match.Candidate
	for _, connection := range host.Connections {
		network := connection.Network
		listed := slices.ContainsFunc(namesakes, func(c match.Candidate) bool { return c.ID == network.ID })
		if network.Name == name && !listed {
			where := "VPC " + cmp.Or(network.VPCName, network.VPCID)
			namesakes = append(namesakes, match.Candidate{ID: network.ID, Name: name, Where: where})
		}
	}

	if len(namesakes) < 2 {
		return nil
	}
	_, err := match.One("of its networks", name, namesakes)
	return err
}

// CheckExists fails when no network has this name or id. Several may: each host is matched against its own.
func CheckExists(nameOrID string, networks []models.Network) error {
	candidates := make([]match.Candidate, len(networks))
	for i, network := range networks {
		if hasNameOrID(network, nameOrID) {
			return nil
		}
		candidates[i] = match.Candidate{ID: network.ID, Name: network.Name}
	}
	_, err := match.All("private network", nameOrID, candidates)
	return err
}
