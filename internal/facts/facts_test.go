package facts

import (
	"net/netip"
	"slices"
	"testing"

	"scw-inventory/internal/models"
	"scw-inventory/internal/network"
)

// newFleet has one Instance, at 10.0.0.5 on the network app and at 203.0.113.1. Every source was read.
func newFleet() *models.Fleet {
	fleet := &models.Fleet{
		Machines: []*models.Machine{{
			Product: models.Instance, ID: "web", Zone: "fr-par-1", SecurityGroupID: "group",
			Public:      []models.PublicAddress{{Addr: addr("203.0.113.1")}},
			Attachments: []models.Attachment{{ID: "nic", NetworkID: "app"}},
			Details:     []models.Detail{{Name: "commercial_type", Value: "DEV1-S"}},
			Extras:      &models.Extras{},
		}},
		Leases: []models.Lease{{AttachmentID: "nic", Addr: addr("10.0.0.5")}},
		Networks: []models.Network{
			{ID: "app", VPCID: "prod"}, {ID: "edge", VPCID: "prod"}, {ID: "far", VPCID: "staging"},
		},
		SecurityGroups: []models.SecurityGroup{{ID: "group"}},
	}

	sources := []models.Source{models.SourceIPAM, models.SourceVPC}
	for _, fact := range All() {
		sources = append(sources, Sources(fact)...)
	}
	for _, source := range sources {
		fleet.Sources = append(fleet.Sources, models.SourceState{Source: source, Outcome: models.Read})
	}
	return fleet
}

func addr(address string) netip.Addr { return netip.MustParseAddr(address) }

// joined returns all the facts of newFleet's machine, after a change to the fleet.
func joined(change func(*models.Fleet)) *models.Facts {
	fleet := newFleet()
	change(fleet)

	hosts := network.Join(fleet)
	Join(fleet, hosts, All())
	return hosts[0].Facts
}

func failing(source models.Source) func(*models.Fleet) {
	return func(f *models.Fleet) {
		f.Sources = append(f.Sources, models.SourceState{Source: source, Outcome: models.Failed})
	}
}

func asMetal(change func(*models.Fleet)) func(*models.Fleet) {
	return func(f *models.Fleet) {
		f.Machines[0].Product = models.ElasticMetal
		f.Machines[0].SecurityGroupID = ""
		change(f)
	}
}

func equal[T comparable](t *testing.T, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("\n got: %v\nwant: %v", got, want)
	}
}

func TestAFactIsNotGivenIfItsInputWasNotRead(t *testing.T) {
	services := OfVariable(ServicesVariable)
	pools, firewall := []models.Fact{models.FactLoadBalancers}, []models.Fact{models.FactFirewall}
	byNetwork := slices.Concat(pools, firewall, services)
	gapOf := func(machineID string) func(*models.Fleet) {
		return func(f *models.Fleet) { f.Gaps = []models.Gap{{Source: models.SourceIPAM, MachineID: machineID}} }
	}

	for name, test := range map[string]struct {
		change  func(*models.Fleet)
		unknown []models.Fact
	}{
		"all was read":                  {func(*models.Fleet) {}, nil},
		"IPAM failed":                   {failing(models.SourceIPAM), byNetwork},
		"the networks failed":           {failing(models.SourceVPC), byNetwork},
		"IPAM left out its address":     {gapOf("web"), byNetwork},
		"IPAM left out another's":       {gapOf("db"), nil},
		"a metal listing failed":        {asMetal(failing(models.Source(models.ElasticMetal))), byNetwork},
		"an Instance listing failed":    {failing(models.Source(models.Instance)), nil},
		"the balancers failed":          {failing(models.SourceBalancers), pools},
		"flexible IPs, for an Instance": {failing(models.SourceFlexibleIPs), nil},
		"flexible IPs, for metal":       {asMetal(failing(models.SourceFlexibleIPs)), pools},
		"the PAT rules failed":          {failing(models.SourceForwards), firewall},
		"one kind of service failed":    {failing(models.SourceRedis), services},
		"its group is missing":          {func(f *models.Fleet) { f.SecurityGroups = nil }, firewall},
		"IPAM failed, and it is on no network": {
			func(f *models.Fleet) {
				failing(models.SourceIPAM)(f)
				f.Machines[0].Attachments = nil
			},
			nil,
		},
		"its Block volume is missing": {
			func(f *models.Fleet) { f.Machines[0].Extras.Disks = []models.Disk{{ID: "root", IsBlock: true}} },
			[]models.Fact{models.FactVolumes},
		},
		"its extras were not kept": {
			func(f *models.Fleet) { f.Machines[0].Extras = nil }, []models.Fact{models.FactVolumes, models.FactLifecycle},
		},
	} {
		t.Run(name, func(t *testing.T) {
			equal(t, slices.DeleteFunc(All(), joined(test.change).Has), test.unknown)
		})
	}
}

func TestOnlyWantedFactsAreGiven(t *testing.T) {
	fleet := newFleet()
	hosts := network.Join(fleet)

	Join(fleet, hosts, []models.Fact{models.FactTypes})
	equal(t, hosts[0].Facts.Known, []models.Fact{models.FactTypes})
}

func TestVolumes(t *testing.T) {
	facts := joined(func(f *models.Fleet) {
		f.Machines[0].Extras.Disks = []models.Disk{
			{ID: "root", Type: "sbs_volume", IsBlock: true, IsRoot: true},
			{ID: "local", Name: "cache", Type: "l_ssd", Size: 20},
		}
		f.Volumes = []models.Volume{{ID: "root", Name: "system", Type: "sbs_5k", Size: 10}}
	})

	equal(t, facts.Volumes, []models.HostVolume{
		{ID: "root", Name: "system", Type: "sbs_5k", Size: 10, IsRoot: true},
		{ID: "local", Name: "cache", Type: "l_ssd", Size: 20},
	})
}

func TestServerType(t *testing.T) {
	exact := models.ServerType{Zone: "fr-par-1", Name: "DEV1-S", CPUs: 1}
	renamed := models.ServerType{Zone: "fr-par-1", Name: "NEW", OtherNames: []string{"DEV1-S"}, CPUs: 2}
	elsewhere := models.ServerType{Zone: "nl-ams-1", Name: "DEV1-S", CPUs: 3}

	for name, test := range map[string]struct {
		listed []models.ServerType
		cpus   []int
	}{
		"by its name":                 {[]models.ServerType{exact, elsewhere}, []int{1}},
		"by another name":             {[]models.ServerType{renamed}, []int{2}},
		"its name beats another name": {[]models.ServerType{exact, renamed}, []int{1}},
		"only in another zone":        {[]models.ServerType{elsewhere}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			var cpus []int
			if found := joined(func(f *models.Fleet) { f.ServerTypes = test.listed }).Type; found != nil {
				cpus = []int{found.CPUs}
			}
			equal(t, cpus, test.cpus)
		})
	}
}
