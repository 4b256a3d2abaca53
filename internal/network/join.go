// Package network joins machines to their addresses, networks, VPCs and gateways, in linear time.
package network

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/models"
)

// Join makes a host of each machine. The order of a host's addresses does not depend on the API's.
func Join(fleet *models.Fleet) []*models.Host {
	index := newIndex(fleet)
	hosts := make([]*models.Host, len(fleet.Machines))
	for i, machine := range fleet.Machines {
		hosts[i] = index.join(machine)
	}
	return hosts
}

func (x *index) join(machine *models.Machine) *models.Host {
	// Oldest first, so that attaching another network never moves ansible_host.
	attachments := slices.SortedFunc(slices.Values(machine.Attachments), func(a, b models.Attachment) int {
		return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID))
	})
	host := &models.Host{
		Machine: machine, ProjectName: x.projectNames[machine.ProjectID],
		Connections: make([]models.Connection, len(attachments)),
		Addresses:   make([]models.Address, 0, 2*len(attachments)+len(machine.Public)),
	}
	for i, attachment := range attachments {
		host.Connections[i] = models.Connection{Network: x.network(attachment.NetworkID), MAC: attachment.MAC}
		for _, address := range x.leases[attachment.ID] {
			host.Addresses = append(host.Addresses, models.Address{Addr: address, Via: &host.Connections[i]})
		}
	}
	for _, public := range slices.SortedFunc(slices.Values(machine.Public), byDependability) {
		if !slices.ContainsFunc(host.Addresses, func(a models.Address) bool { return a.Via == nil && a.Addr == public.Addr }) {
			_, note := drawbacks(public)
			host.Addresses = append(host.Addresses, models.Address{Addr: public.Addr, Note: note})
		}
	}
	return host
}

func byDependability(a, b models.PublicAddress) int {
	weightA, _ := drawbacks(a)
	weightB, _ := drawbacks(b)
	return cmp.Or(cmp.Compare(weightA, weightB), a.Addr.Compare(b.Addr))
}

// drawbacks weighs what may keep a public address from answering. Each outweighs all that follow it.
func drawbacks(address models.PublicAddress) (weight int, note string) {
	var words []string
	for _, drawback := range []struct {
		word    string
		present bool
	}{{"pending", address.Pending}, {"manual", address.Manual}, {"dynamic", address.Dynamic}} {
		if weight *= 2; drawback.present {
			weight++
			words = append(words, drawback.word)
		}
	}
	return weight, strings.Join(words, ", ")
}
