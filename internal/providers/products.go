package providers

import (
	"context"
	"slices"

	applesilicon "github.com/scaleway/scaleway-sdk-go/api/applesilicon/v1alpha1"
	"github.com/scaleway/scaleway-sdk-go/api/baremetal/v1"
	"github.com/scaleway/scaleway-sdk-go/api/dedibox/v1"
	"github.com/scaleway/scaleway-sdk-go/api/instance/v1"
	"github.com/scaleway/scaleway-sdk-go/scw"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

// Service is a part of the API that has a permission of its own.
type Service struct {
	Name       string
	Permission string // the IAM permission set that reads it
}

// The services that are not products.
var (
	IPAM     = Service{"IPAM", "IPAMReadOnly"}
	VPC      = Service{"VPC", "VPCReadOnly and PrivateNetworksReadOnly"}
	Gateways = Service{"gateways", "VPCGatewayReadOnly"}
	Projects = Service{"projects", "ProjectReadOnly"}
)

type product struct {
	name       models.Product
	permission string
	zones      []scw.Zone
	servers    func(zone string) scwapi.Listing
	read       func(ctx context.Context, r *reader, servers scwapi.Listing) ([]*models.Machine, error)
	// attachments is nil when a server's object holds its own, or it can have none.
	attachments func(zone string) scwapi.Listing
}

var products = []product{
	{models.Instance, "InstancesReadOnly", new(instance.API).Zones(), instanceServers, readServers[instanceServer], nil},
	{models.ElasticMetal, "ElasticMetalReadOnly", new(baremetal.API).Zones(), metalServers, readServers[metalServer], metalAttachments},
	// The SDK lists fr-par-1 for Apple's private networks only, yet that is where the servers are.
	{models.AppleSilicon, "AppleSiliconReadOnly", slices.Concat(new(applesilicon.API).Zones(), new(applesilicon.PrivateNetworkAPI).Zones()),
		appleServers, readServers[appleServer], appleAttachments},
	{models.Dedibox, "DediboxReadOnly", new(dedibox.API).Zones(), dediboxServers, readDediboxes, nil},
}

// Products returns every product.
func Products() []models.Product {
	names := make([]models.Product, len(products))
	for i, product := range products {
		names[i] = product.name
	}
	return names
}

// ServiceOf returns the service behind a product.
func ServiceOf(name models.Product) Service {
	return Service{string(name), productNamed(name).permission}
}

func productNamed(name models.Product) product {
	return products[slices.IndexFunc(products, func(p product) bool { return p.name == name })]
}

// zonal describes a collection that exists in each zone of an API.
func zonal(operation, api, collection, key string) func(zone string) scwapi.Listing {
	return func(zone string) scwapi.Listing {
		return scwapi.Listing{Operation: operation, Place: zone, Path: api + "/zones/" + zone + "/" + collection, Key: key, Dialect: dialectOf(api)}
	}
}

// regional describes a collection that exists in each region of an API.
func regional(operation, api, collection, key string) func(region string) scwapi.Listing {
	return func(region string) scwapi.Listing {
		return scwapi.Listing{Operation: operation, Place: region, Path: api + "/regions/" + region + "/" + collection, Key: key, Dialect: dialectOf(api)}
	}
}

func dialectOf(api string) scwapi.Dialect {
	if api == "/instance/v1" {
		return scwapi.Dialect{Size: "per_page", Order: "order", OldestFirst: "creation_date_asc", Project: "project", Organization: "organization"}
	}
	return scwapi.Dialect{Size: "page_size", Order: "order_by", OldestFirst: "created_at_asc", Project: "project_id", Organization: "organization_id"}
}
