package providers

import (
	"context"
	"net/netip"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// server is a product's wire type.
type server interface{ draft() draft }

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

// Key is the machine's id, and "" for a null in a list.
func (d draft) Key() string { return d.ID }

func (d draft) drafted() draft { return d }

// plain is decoded as T and kept as a draft, so that no wire object outlives its page.
type plain[T server] struct{ draft }

func (p *plain[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var wire T
	err := json.UnmarshalDecode(decoder, &wire)
	p.draft = wire.draft()
	return err
}

// withRaw keeps the server's JSON too, less its secrets from the moment it is read.
type withRaw[T server] struct{ draft }

func (w *withRaw[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	written, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	var wire plain[T]
	if err := json.Unmarshal(written, &wire, decoder.Options()); err != nil {
		return err
	}
	object, err := value.Decode(written, decoder.Options())
	w.draft = wire.draft
	w.Raw = value.Canonical.Append(nil, scwapi.WithoutSecrets(object))
	return err
}

func readServers[T server](ctx context.Context, r *reader, servers scwapi.Listing) ([]*models.Machine, error) {
	if r.plan.Raw {
		return listServers[withRaw[T]](ctx, r, servers)
	}
	return listServers[plain[T]](ctx, r, servers)
}

type listedServer interface {
	scwapi.Item
	drafted() draft
}

// An id goes into names, paths and ssh options as it is.
var plainID = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z_-]*$`)

func listServers[T listedServer](ctx context.Context, r *reader, servers scwapi.Listing) ([]*models.Machine, error) {
	listed, err := scwapi.List(ctx, r.client, servers, func(page []T) {
		for _, server := range page {
			if d := server.drafted(); r.inScope(d.ProjectID, d.OrganizationID) {
				r.follow(d.Machine, servers.Place)
			}
		}
	})
	machines := make([]*models.Machine, 0, len(listed))
	for _, server := range listed {
		d := server.drafted()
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
