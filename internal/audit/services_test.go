package audit

import (
	"net/netip"
	"testing"

	"scw-inventory/internal/models"
)

func TestUnhealthyBackend(t *testing.T) {
	failing := []netip.Addr{netip.MustParseAddr("10.0.0.10"), netip.MustParseAddr("10.0.0.9")}
	kapsule := models.OwnBalancer{OfKapsule: true}

	for name, c := range map[string]struct {
		backend models.BackendHealth
		want    string
	}{
		"healthy":         {models.BackendHealth{Servers: 2, Healthy: 2}, ""},
		"not checked yet": {models.BackendHealth{Servers: 2}, ""},
		"empty":           {models.BackendHealth{}, "it has no server"},
		"partly failing":  {models.BackendHealth{Servers: 3, Healthy: 1, Failing: failing}, "10.0.0.9, 10.0.0.10, of 3"},

		"Kapsule's, one healthy":  {models.BackendHealth{Balancer: kapsule, Servers: 3, Healthy: 1, Failing: failing}, ""},
		"Kapsule's, none healthy": {models.BackendHealth{Balancer: kapsule, Servers: 3, Failing: failing}, "fails"},
		"Kapsule's, empty":        {models.BackendHealth{Balancer: kapsule}, "it has no server"},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf()
			input.Fleet.BackendHealth = []models.BackendHealth{c.backend}
			expectVerdict(t, checkOf("unhealthy_backend"), input, c.want)
		})
	}
}

func TestOpenDatabase(t *testing.T) {
	for name, c := range map[string]struct {
		kind     models.ServiceKind
		isPublic bool
		allowed  string
		want     string
	}{
		"open to all":               {models.RDB, true, "0.0.0.0/0", "allows 0.0.0.0/0"},
		"open to half the internet": {models.Redis, true, "128.0.0.0/1", "allows 128.0.0.0/1"},
		"open to an office":         {models.RDB, true, "198.51.100.0/24", ""},
		"with no public endpoint":   {models.RDB, false, "0.0.0.0/0", ""},
		"a public MongoDB":          {models.MongoDB, true, "198.51.100.0/24", "MongoDB has no list"},
		"a private MongoDB":         {models.MongoDB, false, "198.51.100.0/24", ""},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf()
			allowed := []netip.Prefix{netip.MustParsePrefix(c.allowed)}
			input.Fleet.DatabaseAccess = []models.DatabaseAccess{{Kind: c.kind, Public: c.isPublic, Allowed: allowed}}
			expectVerdict(t, checkOf("open_database"), input, c.want)
		})
	}
}
