package facts

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"scw-inventory/internal/models"
)

func TestServices(t *testing.T) {
	on := func(networkID, address string) models.Endpoint {
		return models.Endpoint{NetworkID: networkID, Addresses: []netip.Addr{addr(address)}}
	}
	database := func(id, name string, endpoints ...models.Endpoint) models.Service {
		return models.Service{Kind: models.RDB, ID: id, Name: name, Endpoints: endpoints}
	}
	shop := database("1", "shop", on("app", "10.0.0.9"))

	for name, test := range map[string]struct {
		services      []models.Service
		want, leftOut []string
	}{
		"on its network":       {services: []models.Service{shop}, want: []string{"shop 10.0.0.9 [10.0.0.9]"}},
		"seen by two accounts": {services: []models.Service{shop, shop}, want: []string{"shop 10.0.0.9 [10.0.0.9]"}},
		"a namesake on another network": {
			services: []models.Service{database("2", "shop", on("far", "10.0.0.8")), shop},
			want:     []string{"shop 10.0.0.9 [10.0.0.9]"},
		},
		"a namesake on its network": {
			services: []models.Service{database("2", "shop", on("app", "10.0.0.8")), shop},
			leftOut:  []string{`rdb "shop": 2 have that name`},
		},
		"a name that Ansible would template": {
			services: []models.Service{database("1", "{{ x }}", on("app", "10.0.0.9"))},
			leftOut:  []string{`rdb "{{ x }}": Ansible would act on that name`},
		},
		"the oldest attachment gives the host": {
			services: []models.Service{database("1", "shop", on("edge", "10.0.0.1"), on("app", "10.0.0.9"))},
			want:     []string{"shop 10.0.0.9 [10.0.0.9 10.0.0.1]"},
		},
		"a DNS name": {
			services: []models.Service{database("1", "shop", models.Endpoint{NetworkID: "app", DNSName: "db.internal"})},
			want:     []string{"shop db.internal []"},
		},
		"no address yet": {services: []models.Service{database("1", "shop", models.Endpoint{NetworkID: "app"})}},
	} {
		t.Run(name, func(t *testing.T) {
			facts := joined(func(f *models.Fleet) {
				newer := models.Attachment{ID: "later", NetworkID: "edge", Created: time.Unix(1, 0)}
				f.Machines[0].Attachments = append(f.Machines[0].Attachments, newer)
				f.Services = test.services
			})

			var got []string
			for _, service := range facts.Services.ByKind[models.RDB] {
				got = append(got, fmt.Sprint(service.Name, " ", service.Host, " ", service.Addresses))
			}
			equal(t, got, test.want)
			equal(t, facts.Services.LeftOut, test.leftOut)
		})
	}
}
