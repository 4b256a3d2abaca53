package providers

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// database has the fields of all three kinds, which spell the same things in different ways.
type database struct {
	owned
	Endpoints []struct {
		IP             string   `json:"ip"`
		IPs            []string `json:"ips"`
		Hostname       string   `json:"hostname"`
		DNSRecord      string   `json:"dns_record"`
		Port           int      `json:"port"`
		PrivateNetwork *struct {
			NetworkID string `json:"private_network_id"`
			ID        string `json:"id"` // Redis's name for it
			ServiceIP string `json:"service_ip"`
		} `json:"private_network"`
	} `json:"endpoints"`
	ACLRules []struct {
		Range string `json:"ip_cidr"`
	} `json:"acl_rules"`
}

// addresses returns those of every endpoint, public or private.
func (d database) addresses() []netip.Addr {
	var addresses []netip.Addr
	for _, endpoint := range d.Endpoints {
		addresses = slices.Concat(addresses, parseAddresses(endpoint.IP), parseAddresses(endpoint.IPs...))
		if endpoint.PrivateNetwork != nil {
			addresses = append(addresses, parseAddresses(endpoint.PrivateNetwork.ServiceIP)...)
		}
	}

	return addresses
}

func (d database) toService(kind models.ServiceKind) models.Service {
	service := models.Service{Kind: kind, ID: d.ID, Name: d.Name, ProjectID: d.ProjectID}

	for _, endpoint := range d.Endpoints {
		network := endpoint.PrivateNetwork
		if network == nil {
			continue
		}

		service.Endpoints = append(service.Endpoints, models.Endpoint{
			NetworkID: cmp.Or(network.NetworkID, network.ID),
			DNSName:   cmp.Or(endpoint.Hostname, endpoint.DNSRecord),
			Port:      endpoint.Port,
			Addresses: parseAddresses(append(endpoint.IPs, cmp.Or(endpoint.IP, network.ServiceIP))...),
		})
	}

	return service
}

func (d database) isPublic() bool {
	for _, endpoint := range d.Endpoints {
		if endpoint.PrivateNetwork == nil {
			return true
		}
	}

	return false
}

// listDatabases is never narrowed by project: a database may be on another project's network.
func listDatabases(
	ctx context.Context, s *session, resource *catalog.Resource, kind models.ServiceKind, place string,
) (models.Fleet, error) {
	listed, err := listIfOffered[database](ctx, s, queryIn(resource, place))

	var fleet models.Fleet
	for _, database := range listed {
		fleet.Services = append(fleet.Services, database.toService(kind))
	}

	return fleet, err
}

func readRDB(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(s.attachedRegions(), func(region string) (models.Fleet, error) {
		return listDatabases(ctx, s, catalog.RDBInstance, models.RDB, region)
	})
}

func readRedis(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(s.attachedRegions(), func(region string) (models.Fleet, error) {
		return gather(slices.Values(s.plan.zonesOf(region)), func(zone string) (models.Fleet, error) {
			return listDatabases(ctx, s, catalog.RedisCluster, models.Redis, zone)
		})
	})
}

func readMongoDB(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(s.attachedRegions(), func(region string) (models.Fleet, error) {
		fleet, err := listDatabases(ctx, s, catalog.MongoDBInstance, models.MongoDB, region)
		if err != nil || !s.plan.PrivateNetworks {
			return fleet, err
		}

		return fleet, addMongoDBAddresses(ctx, s, region, fleet.Services)
	})
}

// databaseAddress is an address of IPAM. It names a subnet, and never the network.
type databaseAddress struct {
	ID       string    `json:"id"`
	Address  string    `json:"address"`
	Resource idAndName `json:"resource"`
	Source   struct {
		SubnetID string `json:"subnet_id"`
	} `json:"source"`
}

func (a databaseAddress) Key() string { return a.ID }

// addMongoDBAddresses asks IPAM, since a MongoDB's endpoint has a DNS name and no address.
func addMongoDBAddresses(ctx context.Context, s *session, region string, services []models.Service) error {
	inUse := networksInUse(s.machines())
	isInUse := func(endpoint models.Endpoint) bool { return inUse[endpoint.NetworkID] }

	byID := map[string]models.Service{}
	byProject := map[string][]string{}
	for _, service := range services {
		if slices.ContainsFunc(service.Endpoints, isInUse) {
			byID[service.ID] = service
			byProject[service.ProjectID] = append(byProject[service.ProjectID], service.ID)
		}
	}

	listings, err := mapParallel(maps.Keys(byProject), func(project string) ([]databaseAddress, error) {
		scope := ipamScope{region: region, projectID: project}
		return listByIDs[databaseAddress](ctx, s, scope.query(), "resource_ids", byProject[project])
	})

	vpc := s.await(models.SourceVPC)
	networkOf := map[string]string{}
	for _, network := range vpc.Networks {
		for _, subnet := range network.SubnetIDs {
			networkOf[subnet] = network.ID
		}
	}

	for _, address := range slices.Concat(listings...) {
		endpoints := byID[address.Resource.ID].Endpoints
		for i := range endpoints {
			if len(endpoints) == 1 || endpoints[i].NetworkID == networkOf[address.Source.SubnetID] {
				endpoints[i].Addresses = append(endpoints[i].Addresses, parseAddresses(address.Address)...)
			}
		}
	}

	return err
}
