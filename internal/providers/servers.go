package providers

import (
	"context"
	"encoding/json"
	"net/netip"
	"regexp"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// server is a product's wire type.
type server interface {
	scwapi.Item
	draft() draft
}

// draft is a machine with what its own object says.
type draft struct {
	*models.Machine
	badAddress bool
}

func (d *draft) addPublic(written string, address models.PublicAddress) {
	if written == "" {
		return
	}
	if address.Addr = parseAddress(written); address.Addr.IsValid() {
		d.Public = append(d.Public, address)
	} else {
		d.badAddress = true
	}
}

// parseAddress drops a prefix length, and refuses an IPv6 zone, which may hold any text.
func parseAddress(written string) netip.Addr {
	if prefix, err := netip.ParsePrefix(written); err == nil {
		return prefix.Addr().Unmap()
	}
	if address, err := netip.ParseAddr(written); err == nil && address.Zone() == "" {
		return address.Unmap()
	}
	return netip.Addr{}
}

// withRaw keeps a server's JSON beside it, less its secrets from the moment it is read.
type withRaw[T server] struct {
	server T
	raw    []byte
}

func (w *withRaw[T]) UnmarshalJSON(data []byte) error {
	object, err := value.Decode(data)
	if err != nil {
		return err
	}
	w.raw = value.Canonical.Append(nil, scwapi.WithoutSecrets(object))
	return json.Unmarshal(data, &w.server)
}

func (w withRaw[T]) Key() string { return w.server.Key() }

func (w withRaw[T]) draft() draft {
	d := w.server.draft()
	d.Raw = w.raw
	return d
}

func readServers[T server](ctx context.Context, r *reader, servers scwapi.Listing) ([]*models.Machine, error) {
	if r.plan.Raw {
		return listServers[withRaw[T]](ctx, r, servers)
	}
	return listServers[T](ctx, r, servers)
}

// An id goes into names, paths and ssh options as it is.
var plainID = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z_-]*$`)

func listServers[T server](ctx context.Context, r *reader, servers scwapi.Listing) ([]*models.Machine, error) {
	listed, err := scwapi.List(ctx, r.client, servers, func(page []T) {
		for _, server := range page {
			if d := server.draft(); r.inScope(d.ProjectID, d.OrganizationID) {
				r.follow(d.Machine, servers.Place)
			}
		}
	})
	machines := make([]*models.Machine, 0, len(listed))
	for _, server := range listed {
		d := server.draft()
		if !plainID.MatchString(d.ID) {
			return nil, &scwapi.Error{Operation: servers.Operation, Place: servers.Place, Problem: "a server's id is malformed"}
		}
		if !r.inScope(d.ProjectID, d.OrganizationID) {
			continue
		}
		d.Zone, d.Profile, d.Tags = servers.Place, r.Profile, sortedSet(d.Tags)
		if !r.plan.PrivateNetworks {
			d.Attachments = nil
		}
		if d.badAddress {
			r.gap("the API gave a public address that is not an address, so ansible_host may not be the usual one", d.ID+" in "+d.Zone)
		}
		machines = append(machines, d.Machine)
	}
	return machines, err
}

func sortedSet(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}
