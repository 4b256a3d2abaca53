// Package network joins machines to their addresses, networks, VPCs and gateways, in linear time.
package network

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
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
		Machine:     machine,
		ProjectName: x.projectNames[machine.ProjectID],
		Published:   x.published[machine.ID],
		Connections: make([]models.Connection, len(attachments)),
		Addresses:   make([]models.Address, 0, 2*len(attachments)+len(machine.Public)),
	}

	for i, attachment := range attachments {
		connection := &host.Connections[i]
		connection.Network = x.network(attachment.NetworkID)
		connection.MAC = cmp.Or(attachment.MAC, x.macs[attachment.ID])

		for _, address := range x.leases[attachment.ID] {
			host.Addresses = append(host.Addresses, models.Address{Addr: address, Via: connection})
		}
	}

	for _, public := range slices.SortedFunc(slices.Values(machine.Public), byDependability) {
		isRepeat := slices.ContainsFunc(host.Addresses, func(a models.Address) bool {
			return a.Via == nil && a.Addr == public.Addr
		})
		if !isRepeat {
			host.Addresses = append(host.Addresses, models.Address{Addr: public.Addr, Note: drawbacks(public)})
		}
	}

	return host
}

// byDependability puts first the public addresses that are likeliest to answer.
func byDependability(a, b models.PublicAddress) int {
	return cmp.Or(
		slice.FalseFirst(a.Pending, b.Pending),
		slice.FalseFirst(a.Manual, b.Manual),
		slice.FalseFirst(a.Dynamic, b.Dynamic),
		a.Addr.Compare(b.Addr),
	)
}

// drawbacks names what may keep a public address from answering.
func drawbacks(address models.PublicAddress) string {
	var words []string
	if address.Pending {
		words = append(words, "pending")
	}
	if address.Manual {
		words = append(words, "manual")
	}
	if address.Dynamic {
		words = append(words, "dynamic")
	}

	return strings.Join(words, ", ")
}
