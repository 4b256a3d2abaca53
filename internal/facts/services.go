package facts

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

var serviceKinds = map[models.Fact]models.ServiceKind{
	models.FactRDB:              models.RDB,
	models.FactRedis:            models.Redis,
	models.FactMongoDB:          models.MongoDB,
	models.FactBalancerServices: models.BalancerService,
}

// listening is a service with one of its endpoints.
type listening struct {
	service  *models.Service
	endpoint models.Endpoint
}

// joinServices gives a host the services that have an endpoint on one of its own networks, so that
// staging never sees prod's database.
func joinServices(fleet *models.Fleet, readable []definition) joinFunc {
	var kinds []models.ServiceKind
	for _, definition := range readable {
		if kind, isService := serviceKinds[definition.fact]; isService {
			kinds = append(kinds, kind)
		}
	}

	byNetwork := map[string][]listening{}
	for i := range fleet.Services {
		service := &fleet.Services[i]
		for _, endpoint := range service.Endpoints {
			byNetwork[endpoint.NetworkID] = append(
				byNetwork[endpoint.NetworkID],
				listening{service: service, endpoint: endpoint},
			)
		}
	}

	byNetworks := map[string]*models.HostServices{}

	return func(host *models.Host, facts *models.Facts) bool {
		if facts.Services != nil {
			return true // for another of the kinds
		}

		var networkIDs []string
		for _, connection := range host.Connections {
			networkIDs = append(networkIDs, connection.Network.ID)
		}

		key := strings.Join(networkIDs, " ")
		if byNetworks[key] == nil {
			var reachable []listening
			for _, id := range networkIDs {
				reachable = append(reachable, byNetwork[id]...)
			}

			byNetworks[key] = nameServices(reachable, kinds)
		}

		facts.Services = byNetworks[key]

		return true
	}
}

func nameServices(reachable []listening, kinds []models.ServiceKind) *models.HostServices {
	named := &models.HostServices{ByKind: map[models.ServiceKind][]models.HostService{}}

	for _, kind := range kinds {
		named.ByKind[kind] = nil

		byName := map[string][]models.HostService{}
		for _, service := range mergeEndpoints(reachable, kind) {
			byName[service.Name] = append(byName[service.Name], service)
		}

		for _, name := range slices.Sorted(maps.Keys(byName)) {
			namesakes := byName[name]

			switch {
			case len(namesakes) > 1:
				named.LeftOut = append(
					named.LeftOut,
					fmt.Sprintf("%s %s: %d have that name", kind, text.Quote(name), len(namesakes)),
				)
			case models.IsUnsafeKey(name):
				named.LeftOut = append(
					named.LeftOut,
					fmt.Sprintf("%s %s: Ansible would act on that name", kind, text.Quote(name)),
				)
			case namesakes[0].Host != "": // one that is still being attached has no address yet
				named.ByKind[kind] = append(named.ByKind[kind], namesakes[0])
			}
		}
	}

	return named
}

// mergeEndpoints makes one entry of each service. Its host and port are those on the host's oldest
// attachment, so that joining another network never moves them.
func mergeEndpoints(reachable []listening, kind models.ServiceKind) []models.HostService {
	var services []models.HostService
	positions := map[string]int{}

	for _, found := range reachable {
		if found.service.Kind != kind {
			continue
		}

		position, known := positions[found.service.ID]
		if !known {
			position = len(services)
			positions[found.service.ID] = position
			services = append(services, models.HostService{ID: found.service.ID, Name: found.service.Name})
		}

		service := &services[position]
		for _, address := range slices.SortedFunc(slices.Values(found.endpoint.Addresses), netip.Addr.Compare) {
			if !slices.Contains(service.Addresses, address) {
				service.Addresses = append(service.Addresses, address)
			}
		}

		if service.Host == "" {
			service.Host = cmp.Or(found.endpoint.DNSName, firstAddress(service.Addresses))
			service.Port = found.endpoint.Port
		}
	}

	return services
}

func firstAddress(addresses []netip.Addr) string {
	if len(addresses) == 0 {
		return ""
	}

	return addresses[0].String()
}
