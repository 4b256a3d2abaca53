package explain

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// How many hosts of a pool or a network are named, so that the answer fits a screen.
const (
	hostsShownOfOneHolder = 40
	hostsShownOfSeveral   = 10
)

// Address says what has an address that is no machine's, in lines of a message. holders is empty if nothing was
// found. unread says what could not be looked at, and the permission for it.
func (e Explainer) Address(ctx context.Context, address netip.Addr) (holders, unread []string) {
	found, failures, err := providers.FindHolders(ctx, e.Plan, e.Inventory.Fleet, address)
	unread = describeFailures(failures, err)

	shown := hostsShownOfOneHolder
	if len(found) > 1 {
		shown = hostsShownOfSeveral
	}

	for _, holder := range found {
		holders = append(holders, e.identify(holder), "  id "+holder.ID)

		switch {
		case holder.Balancer != nil:
			lines, failed := e.hostsInPools(ctx, *holder.Balancer, shown)
			holders = append(holders, lines...)
			unread = append(unread, failed...)
		case holder.Gateway != nil:
			holders = append(holders, e.hostsBehind(holder.Gateway, shown)...)
		case holder.ServerID != "":
			holders = append(holders, "  attached to "+e.server(holder))
		}
	}

	return holders, unread
}

func (e Explainer) identify(holder models.Holder) string {
	line := text.Safe(holder.Kind)
	if holder.Name != "" {
		line += " " + text.Quote(holder.Name)
	}
	line += " in " + holder.Place

	for _, network := range e.Inventory.Fleet.Networks {
		if slices.Contains(network.SubnetIDs, holder.SubnetID) {
			return line + ", on " + e.networkName(network.ID)
		}
	}

	return line
}

// networkName gives the VPC too, if a machine is on the network.
func (e Explainer) networkName(id string) string {
	for _, decision := range e.Inventory.Decisions {
		for _, connection := range decision.Host.Connections {
			if connection.Network.ID == id {
				return connection.Network.String()
			}
		}
	}

	for _, network := range e.Inventory.Fleet.Networks {
		if network.ID == id {
			return text.Safe(network.Name)
		}
	}

	return "network " + text.Safe(id)
}

func (e Explainer) server(holder models.Holder) string {
	for _, decision := range e.Inventory.Decisions {
		if decision.Host.ID == holder.ServerID {
			return fmt.Sprintf("%s (%s %s)", hostName(decision), decision.Host.Product, decision.Host.ID)
		}
	}

	server := "the server " + holder.ServerID
	if holder.ServerName != "" {
		server = fmt.Sprintf("%s (%s)", text.Quote(holder.ServerName), holder.ServerID)
	}

	return server + ", which the config does not read"
}

// hostsInPools gives a line for each backend: the hosts that it holds, those drained from it, and its other addresses.
func (e Explainer) hostsInPools(ctx context.Context, balancer models.Balancer, shown int) (lines, unread []string) {
	metal := slice.Filter(e.Inventory.Fleet.Machines, func(m *models.Machine) bool {
		return m.Product == models.ElasticMetal
	})

	flexible, err := providers.FetchAround(ctx, e.Plan, metal, models.SourceFlexibleIPs)
	if err != nil {
		flexible.Fleet = &models.Fleet{}
	}
	index := e.poolIndex([]models.Balancer{balancer}, flexible.Fleet.FlexibleIPs)

	type place struct {
		backendID string
		address   netip.Addr
	}
	isHost := map[place]bool{}
	present, absent := map[string][]string{}, map[string][]string{} // by backend

	for _, decision := range e.Inventory.Decisions {
		for _, member := range index.Of(decision.Host) {
			isHost[place{member.Backend.ID, member.Addr}] = true
			present[member.Backend.ID] = append(present[member.Backend.ID], hostName(decision))
		}
		for _, member := range index.Drained(decision.Host) {
			name := fmt.Sprintf("%s (%s)", hostName(decision), absence(models.DrainOf(decision.Host.Tags)))
			absent[member.Backend.ID] = append(absent[member.Backend.ID], name)
		}
	}

	for _, backend := range balancer.Backends {
		var others []string
		for _, address := range backend.Pool {
			if !isHost[place{backend.ID, address}] {
				others = append(others, address.String())
			}
		}

		// The absent come first, so that a long pool does not hide them.
		servers := slices.Concat(sorted(absent[backend.ID]), sorted(present[backend.ID]), sorted(others))
		lines = append(lines, fmt.Sprintf("  backend %s: %s", text.Quote(backend.Name), listHosts(servers, shown)))
	}

	return sorted(lines), describeFailures(flexible.Failures, err)
}

// hostsBehind gives a line for each network of a gateway, with the hosts on that network.
func (e Explainer) hostsBehind(gateway *models.Gateway, shown int) []string {
	if !e.Plan.PrivateNetworks {
		return []string{"  its hosts are not known: " + e.Inventory.Rules.Cite("private_networks") + " is false"}
	}

	var lines []string
	for _, link := range gateway.Links {
		isOnNetwork := func(connection models.Connection) bool { return connection.Network.ID == link.NetworkID }

		var names []string
		for _, decision := range e.Inventory.Decisions {
			if slices.ContainsFunc(decision.Host.Connections, isOnNetwork) {
				names = append(names, hostName(decision))
			}
		}

		lines = append(lines, fmt.Sprintf("  on %s: %s", e.networkName(link.NetworkID), listHosts(sorted(names), shown)))
	}

	return sorted(lines)
}

// hostName is a name that --explain takes.
func hostName(decision *inventory.Decision) string {
	if decision.Kept() {
		return decision.Name
	}

	return text.Safe(cmp.Or(decision.Host.Name, decision.Host.ID)) + " (left out)"
}

func listHosts(names []string, shown int) string {
	switch {
	case len(names) == 0:
		return "no host"
	case len(names) > shown:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}

	return strings.Join(names, ", ")
}

func sorted(words []string) []string { return slices.Sorted(slices.Values(words)) }
