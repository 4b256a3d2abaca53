package providers

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/models"
)

// deniedBy gives, for each source, a collection that it reads and the permission set for that.
var deniedBy = map[models.Source]struct {
	kind       fakescw.Kind
	permission string
}{
	models.Source(models.Instance):     {fakescw.Instances, "InstancesReadOnly"},
	models.Source(models.ElasticMetal): {fakescw.MetalAttachments, "ElasticMetalReadOnly"},
	models.Source(models.AppleSilicon): {fakescw.AppleServers, "AppleSiliconReadOnly"},
	models.Source(models.Dedibox):      {fakescw.DediboxServers, "DediboxReadOnly"},
	models.SourceIPAM:                  {fakescw.Leases, "IPAMReadOnly"},
	models.SourceVPC:                   {fakescw.VPCs, "VPCReadOnly"},
	models.SourceGateways:              {fakescw.Gateways, "VPCGatewayReadOnly"},
	models.SourceProjects:              {fakescw.Projects, "ProjectReadOnly"},
	models.SourceBalancers:             {fakescw.LoadBalancerLinks, "LoadBalancersReadOnly"},
	models.SourceBalancerAddresses:     {fakescw.Leases, "IPAMReadOnly"},
	models.SourceSecurityGroups:        {fakescw.SecurityGroupRules, "InstancesReadOnly"},
	models.SourceForwards:              {fakescw.PATRules, "VPCGatewayReadOnly"},
	models.SourceRDB:                   {fakescw.RDBInstances, "RelationalDatabasesReadOnly"},
	models.SourceRedis:                 {fakescw.RedisClusters, "RedisReadOnly"},
	models.SourceMongoDB:               {fakescw.MongoDBInstances, "MongoDBReadOnly"},
	models.SourceVolumes:               {fakescw.BlockVolumes, "BlockStorageReadOnly"},
	models.SourceServerTypes:           {fakescw.ServerTypes, "InstancesReadOnly"},
}

func demoWithEverySource(t *testing.T) *world {
	w := newWorld(t, fakescw.Demo())
	w.plan.Products = Products()
	w.plan.Extras = true
	for name := range deniedBy {
		w.plan.Sources = append(w.plan.Sources, name)
	}
	return w
}

func TestTheFetchTheAdviceAndTheDoctorAgreeOnEachSource(t *testing.T) {
	for name, denied := range deniedBy {
		w := demoWithEverySource(t)
		equal(t, w.fetch().Fleet.Outcome(name), models.Read)

		w.answer(fakescw.Denied(), func(r fakescw.Request) bool { return r.Kind == denied.kind })
		result := w.fetch()
		equal(t, result.Fleet.Outcome(name), models.Denied)
		equal(t, result.Fleet.Has(name), false)

		checks := CheckSources(t.Context(), w.plan, result)
		check := checks[slices.IndexFunc(checks, func(c SourceCheck) bool { return c.Source == name })]
		if !strings.Contains(strings.Join(check.Messages, "\n"), denied.permission) {
			t.Errorf("%s: %s is not in %q", name, denied.permission, check.Messages)
		}
	}
}

func TestASourceThatFollowsAFailedOneIsNotWhole(t *testing.T) {
	w := demoWithEverySource(t)
	w.answer(fakescw.Denied(), func(r fakescw.Request) bool { return r.Kind == fakescw.Gateways })
	equal(t, w.fetch().Fleet.Has(models.SourceForwards), false)
}

func TestWhatIsAskedOutsideTheConfigsZones(t *testing.T) {
	w := demoWithEverySource(t)
	w.plan.Zones = []string{"fr-par-1"}

	for kind, want := range map[fakescw.Kind]string{
		fakescw.BlockVolumes:   "fr-par-1",
		fakescw.SecurityGroups: "fr-par-1",
		fakescw.Gateways:       "fr-par-1 fr-par-2 fr-par-3",
		fakescw.RedisClusters:  "fr-par-1 fr-par-2 fr-par-3",
	} {
		w.fetch()
		equal(t, w.asked(kind, placeOf), want)
	}

	w.fetch()
	equal(t, strings.Contains(w.asked(fakescw.LoadBalancers, placeOf), "it-mil-3"), true)
}

func TestWhatAHostNamesAndTheListingLacksIsAskedForByID(t *testing.T) {
	w := emptyWorld(t)
	w.plan.Sources = []models.Source{models.SourceSecurityGroups, models.SourceVolumes}
	w.plan.Extras = true
	w.AddInstance(fakescw.Machine{Name: "web"})
	w.expect("web", "lack scaleway_firewall", "lack scaleway_volumes")

	w.AddDefaults()
	empty := &fakescw.Reply{Status: http.StatusOK, Body: `{"security_groups": [], "volumes": [], "total_count": 0}`}
	w.answer(empty, func(r fakescw.Request) bool {
		return r.ID == "" && (r.Kind == fakescw.SecurityGroups || r.Kind == fakescw.BlockVolumes)
	})
	fleet := w.expect("web").Fleet
	equal(t, len(fleet.SecurityGroups), 1)
	equal(t, fleet.Volumes[0].Name, "web-root")
}

func TestFixedRulesComeBeforeThoseThatCanBeEdited(t *testing.T) {
	w := emptyWorld(t)
	w.plan.Sources = []models.Source{models.SourceSecurityGroups}
	group := w.AddSecurityGroup(fakescw.SecurityGroup{Rules: []fakescw.Rule{{From: 22, Range: "192.0.2.1"}}})
	w.Add(fakescw.SecurityGroupRules, fakescw.Location{Place: group.Zone, Parent: group.ID}, fakescw.Object{
		"position": 6, "editable": false, "action": "drop", "protocol": "ANY", "ip_range": "::/0",
	})
	w.AddInstance(fakescw.Machine{Name: "web", Group: group})

	rules := w.expect("web").Fleet.SecurityGroups[0].Rules
	equal(t, rules[0].LastPort, models.MaxPort)
	equal(t, rules[1].LastPort, 22)
	equal(t, rules[1].Range.String(), "192.0.2.1/32")
}

func TestABalancerIsOnlyLeftOutOnceItIsSeenToBeGone(t *testing.T) {
	w := emptyWorld(t)
	w.plan.Sources = []models.Source{models.SourceBalancers}
	w.AddBalancer(fakescw.Balancer{Name: "edge"})
	notFound := fakescw.Refusal(http.StatusNotFound, "not_found", "not found")

	w.answer(notFound, func(r fakescw.Request) bool { return r.Kind == fakescw.Backends })
	w.expect("", "cannot list backends")

	w.answer(notFound, func(r fakescw.Request) bool { return r.Kind == fakescw.Backends || r.ID != "" })
	w.expect("")
}

// The API leaves out the gateways of its first version unless it is asked for them.
func TestOldGatewaysAreAskedForToo(t *testing.T) {
	w := demoWithEverySource(t)
	w.fetch()
	equal(t, w.asked(fakescw.Gateways, func(r fakescw.Request) string { return r.Query.Get("include_legacy") }), "true")
}
