package audit

import (
	"testing"

	"scw-inventory/internal/models"
)

func TestPublicIP(t *testing.T) {
	for name, c := range map[string]struct {
		via  *models.Connection
		want string
	}{
		"a public address":  {nil, "it has the public address 192.0.2.1"},
		"a private address": {&models.Connection{}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			web := decided("p1", "web")
			web.Host.Addresses[0].Via = c.via
			expectVerdict(t, checkOf("public_ip"), inputOf(web), c.want)
		})
	}
}

func TestRequiredTags(t *testing.T) {
	for name, c := range map[string]struct {
		tags []string
		want string
	}{
		"labels of both forms":   {[]string{"env=prod", "team:web"}, ""},
		"whole tags":             {[]string{"env", "team"}, ""},
		"one key is missing":     {[]string{"env=prod"}, `it lacks "team"; tag it, with add_tags`},
		"a longer key is no key": {[]string{"environment=prod", "teams"}, `it lacks "env", "team"`},
	} {
		t.Run(name, func(t *testing.T) {
			check := checkOf("required_tags")
			check.Keys = []string{"env", "team"}
			expectVerdict(t, check, inputOf(decided("p1", "web", c.tags...)), c.want)
		})
	}
}

func TestAllowedZones(t *testing.T) {
	for name, c := range map[string]struct {
		zones []string
		want  string
	}{
		"one of the zones":           {[]string{"nl-ams-1", "fr-par-1"}, ""},
		"another zone of the region": {[]string{"fr-par-2"}, "it is in fr-par-1; build it again in fr-par-2"},
	} {
		t.Run(name, func(t *testing.T) {
			check := checkOf("allowed_zones")
			check.Zones = c.zones
			expectVerdict(t, check, inputOf(decided("p1", "web")), c.want)
		})
	}
}

func TestStoppedSince(t *testing.T) {
	old, recent := stamp(inDays(-30)), stamp(inDays(-29))

	for name, c := range map[string]struct {
		product  models.Product
		state    string
		modified models.Timestamp
		want     string
	}{
		"running":               {models.Instance, "running", old, ""},
		"stopped lately":        {models.Instance, "stopped", recent, ""},
		"stopped long ago":      {models.Instance, "stopped", old, "2027-01-30; start it or delete it, since its disks"},
		"stopped in place":      {models.Instance, "stopped in place", old, "billed in full"},
		"stopped Elastic Metal": {models.ElasticMetal, "stopped", old, "billed in full"},
		"stopped, with no date": {models.Instance, "stopped", "", "unchecked: web could not be judged"},
	} {
		t.Run(name, func(t *testing.T) {
			web := decided("p1", "web")
			web.Host.Product, web.Host.State, web.Host.Extras.Modified = c.product, c.state, c.modified
			expectVerdict(t, checkOf("stopped_since"), inputOf(web), c.want)
		})
	}
}

func TestPlannedMaintenance(t *testing.T) {
	for name, c := range map[string]struct {
		start models.Timestamp
		want  string
	}{
		"on the last day": {stamp(inDays(14)), `Scaleway plans "disk" on 2027-03-15`},
		"a day later":     {stamp(inDays(15)), ""},
		"with no date":    {"", `"disk", with no date`},
	} {
		t.Run(name, func(t *testing.T) {
			web := decided("p1", "web")
			web.Host.Extras.Maintenances = []models.Maintenance{{Reason: "disk", Start: c.start}}
			expectVerdict(t, checkOf("planned_maintenance"), inputOf(web), c.want)
		})
	}
}

func TestEndOfService(t *testing.T) {
	for name, c := range map[string]struct {
		flag models.Flag
		want string
	}{
		"a retired type":              {models.Flag{Known: true, On: true}, "is at its end of service"},
		"a current type":              {models.Flag{Known: true}, ""},
		"a product that does not say": {models.Flag{}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			web := decided("p1", "web")
			web.Host.Extras.EndOfService = c.flag
			expectVerdict(t, checkOf("end_of_service"), inputOf(web), c.want)
		})
	}
}

func TestDrainedHost(t *testing.T) {
	const record = "scw-drained=fr-par-1/192.0.2.1/backend-id"

	for name, c := range map[string]struct {
		tags []string
		want string
	}{
		"never drained":         {[]string{"drained"}, ""},
		"left drained":          {[]string{record}, "it was drained, and has not been put back"},
		"a damaged record":      {[]string{"scw-drained=?"}, "it was drained"},
		"held on purpose":       {[]string{record, models.HoldTag}, ""},
		"a hold with no record": {[]string{models.HoldTag}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			expectVerdict(t, checkOf("drained_host"), inputOf(decided("p1", "web", c.tags...)), c.want)
		})
	}
}
