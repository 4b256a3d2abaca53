package providers

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/resolve"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// maxPerMachine bounds a machine's NICs, addresses and tags, each of which is kept for the whole run.
const maxPerMachine = 10_000

// wireServer is a product's own JSON for a server.
type wireServer interface{ toMachine() listedServer }

// listedServer is a machine with what its own object says.
type listedServer struct {
	*models.Machine
	hasBadAddress bool
}

// Key is the machine's id, and "" for a null in a list.
func (l listedServer) Key() string { return l.ID }

func (l listedServer) server() listedServer { return l }

func (l *listedServer) addPublic(ip string, address models.PublicAddress) {
	if ip == "" {
		return
	}

	address.Addr = parseAddress(ip)
	if address.Addr.IsValid() {
		l.Public = append(l.Public, address)
	} else {
		l.hasBadAddress = true
	}
}

// serverDecoder reads the servers of one product.
type serverDecoder interface {
	list(ctx context.Context, s *session, q query, seen func(listedServer)) ([]listedServer, error)
	get(ctx context.Context, s *session, resource *catalog.Resource, zone, id string) (listedServer, error)
}

// wireTypes decodes a server as Lean, or as Full when the scope asks for its Extras.
type wireTypes[Lean, Full wireServer] struct{}

func (wireTypes[Lean, Full]) list(
	ctx context.Context,
	s *session,
	q query,
	seen func(listedServer),
) ([]listedServer, error) {
	switch {
	case s.plan.Raw && s.plan.Extras:
		return listServers[withRaw[Full]](ctx, s, q, seen)
	case s.plan.Raw:
		return listServers[withRaw[Lean]](ctx, s, q, seen)
	case s.plan.Extras:
		return listServers[converted[Full]](ctx, s, q, seen)
	}

	return listServers[converted[Lean]](ctx, s, q, seen)
}

func (wireTypes[Lean, Full]) get(
	ctx context.Context,
	s *session,
	resource *catalog.Resource,
	zone, id string,
) (listedServer, error) {
	server, err := get[converted[Full]](ctx, s, resource, zone, id)

	return server.listedServer, err
}

type decodedServer interface {
	scwapi.Item
	server() listedServer
}

func listServers[T decodedServer](
	ctx context.Context,
	s *session,
	q query,
	seen func(listedServer),
) ([]listedServer, error) {
	listed, err := scwapi.List(ctx, s.client(), q.listing, func(page []T) {
		for _, item := range page {
			seen(item.server())
		}
	})
	if err != nil {
		return nil, blame(q.resource, err)
	}

	servers := make([]listedServer, len(listed))
	for i, item := range listed {
		servers[i] = item.server()
		if !resolve.IsPlainID(item.Key()) {
			return nil, q.malformed("a server's id")
		}
	}

	return servers, nil
}

func (q query) malformed(what string) error {
	return blame(q.resource, &scwapi.Error{
		Operation: q.listing.Operation, Place: q.listing.Place, Problem: what + " is malformed",
	})
}

// converted is decoded as T and kept as a machine, so that no wire object outlives its page.
type converted[T wireServer] struct{ listedServer }

func (c *converted[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var wire T
	if err := json.UnmarshalDecode(decoder, &wire); err != nil {
		return err
	}

	c.listedServer = wire.toMachine()
	if len(c.Attachments)+len(c.Public)+len(c.Tags) > maxPerMachine {
		return scwapi.LimitError(fmt.Sprintf("a server is over the limit of %d NICs, addresses and tags", maxPerMachine))
	}

	return nil
}

// withRaw keeps the server's JSON too, less its secrets from the moment it is read.
type withRaw[T wireServer] struct{ listedServer }

func (w *withRaw[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	encoded, err := decoder.ReadValue()
	if err != nil {
		return err
	}

	var server converted[T]
	if err := json.Unmarshal(encoded, &server, decoder.Options()); err != nil {
		return err
	}

	object, err := value.Decode(encoded, decoder.Options())
	w.listedServer = server.listedServer
	w.Raw = value.Canonical.Append(nil, scwapi.WithoutSecrets(object))

	return err
}

func flagOf(field *bool) models.Flag {
	return models.Flag{Known: field != nil, On: field != nil && *field}
}

// physicalExtras is what the products other than Instances have of models.Extras.
type physicalExtras struct {
	Created   models.Timestamp `json:"created_at"`
	Modified  models.Timestamp `json:"updated_at"`
	Protected *bool            `json:"protected"`
}

func (p physicalExtras) addTo(server listedServer) listedServer {
	server.Extras = &models.Extras{Created: p.Created, Modified: p.Modified, Protected: flagOf(p.Protected)}

	return server
}
