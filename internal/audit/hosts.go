package audit

import (
	"slices"
	"strings"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

var web = []models.PortRange{{Protocol: models.TCP, First: 80, Last: 80}, {Protocol: models.TCP, First: 443, Last: 443}}

var hostRules = []Rule{
	{
		Name: "open_ports", Finds: "A host with any other port open to the internet, or forwarded to it by a gateway",
		Parameter: Allow, Default: Arguments{Allow: web},
		Hosts: true, Facts: []models.Fact{models.FactFirewall}, check: openPorts,
	},
	{
		Name: "public_ip", Finds: "A host that has a public address", OptIn: true,
		Hosts: true, check: publicIP,
	},
	{
		Name: "required_tags", Finds: "A host that lacks one of these labels or whole tags",
		Parameter: Keys, Required: true,
		Hosts: true, check: requiredTags,
	},
	{
		Name: "allowed_zones", Finds: "A host in any other zone",
		Parameter: Zones, Required: true,
		Hosts: true, check: allowedZones,
	},
	{
		Name: "stopped_since", Finds: "A host that has been stopped and unmodified for `days` days",
		Parameter: days, Default: Arguments{Number: 30},
		Hosts: true, Extras: true, check: stoppedSince,
	},
	{
		Name: "planned_maintenance", Finds: "A host on which Scaleway will work within `within_days` days",
		Parameter: withinDays, Default: Arguments{Number: 14},
		Hosts: true, Extras: true, check: plannedMaintenance,
	},
	{
		Name: "end_of_service", Finds: "An Instance of a type that Scaleway has retired",
		Hosts: true, Extras: true, check: endOfService,
	},
	{
		Name: "drained_host", Finds: "A host that was drained from its pools, and neither put back nor held",
		Hosts: true, check: drainedHost,
	},
	{
		Name: "expression", Finds: "A host for which one of these expressions is not true",
		Parameter: That, Required: true,
		Hosts: true, check: expression,
	},
}

func publicIP(j *judge) {
	j.eachHost(func(d *inventory.Decision) verdict {
		var public []string
		for _, address := range d.Host.Addresses {
			if address.Via == nil {
				public = append(public, address.Addr.String())
			}
		}

		if public == nil {
			return verdict{}
		}
		return verdict{"it has the public address " + text.Some(public), "detach it, and go through a gateway's bastion"}
	})
}

func requiredTags(j *judge) {
	j.eachHost(func(d *inventory.Decision) verdict {
		var missing []string
		for _, key := range j.Keys {
			if !slices.Contains(d.Host.Tags, key) && len(d.Host.LabelValues(key)) == 0 {
				missing = append(missing, text.Quote(key))
			}
		}

		if missing == nil {
			return verdict{}
		}

		fix := "tag it in the console"
		if module := tagModules[d.Host.Product]; module != "" {
			fix = "tag it, with add_tags of " + module
		}
		return verdict{"it lacks " + strings.Join(missing, ", "), fix}
	})
}

var tagModules = map[models.Product]string{
	models.Instance:     "scw.day2.instance_server",
	models.ElasticMetal: "scw.day2.baremetal_server",
}

func allowedZones(j *judge) {
	j.eachHost(func(d *inventory.Decision) verdict {
		if slices.Contains(j.Zones, d.Host.Zone) {
			return verdict{}
		}
		return verdict{"it is in " + d.Host.Zone, "build it again in " + text.Or(j.Zones)}
	})
}

func stoppedSince(j *judge) {
	j.eachHost(func(d *inventory.Decision) verdict {
		modified := d.Host.Extras.Modified.Time()

		switch {
		case d.Host.State != "stopped" && d.Host.State != "stopped in place":
			return verdict{}
		case modified.IsZero():
			return j.skip(d.Name, "the API does not say when it last changed")
		case modified.After(j.daysFromNow(-j.Number)):
			return verdict{}
		}

		problem := "it is " + d.Host.State + ", and has not changed since " + date(modified)
		switch {
		case d.Host.Product != models.Instance:
			return verdict{problem, "start it or delete it, since a stopped server is billed in full"}
		case d.Host.State == "stopped in place":
			return verdict{problem, "start it, power it off or delete it, since it is billed in full"}
		}
		return verdict{
			problem,
			"start it or delete it, since its disks and IPs are still billed; scw.day2.instance_backup keeps the data",
		}
	})
}

func plannedMaintenance(j *judge) {
	j.eachHost(func(d *inventory.Decision) verdict {
		var planned []string
		for _, maintenance := range d.Host.Extras.Maintenances {
			switch start := maintenance.Start.Time(); {
			case start.IsZero():
				planned = append(planned, text.Quote(maintenance.Reason)+", with no date")
			case !start.After(j.daysFromNow(j.Number)):
				planned = append(planned, text.Quote(maintenance.Reason)+" on "+date(start))
			}
		}

		if planned == nil {
			return verdict{}
		}
		slices.Sort(planned)
		return verdict{
			"Scaleway plans " + text.Some(planned),
			"drain it for that time with scw.day2.lb_drain, or stop and start it sooner with scw.day2.instance_server_action",
		}
	})
}

func endOfService(j *judge) {
	j.eachHost(func(d *inventory.Decision) verdict {
		if !d.Host.Extras.EndOfService.On {
			return verdict{}
		}
		return verdict{
			"its type, " + text.Quote(d.Host.Detail("commercial_type")) + ", is at its end of service",
			"pick another with scw.day2.instance_server_compatible_type_info, stop it, and set commercial_type " +
				"with scw.day2.instance_server",
		}
	})
}

func drainedHost(j *judge) {
	j.eachHost(func(d *inventory.Decision) verdict {
		drain := models.DrainOf(d.Host.Tags)
		if !drain.IsRecorded() || drain.Held {
			return verdict{}
		}
		return verdict{
			"it was drained, and has not been put back",
			"unless a rollout is under way, its patch may have failed: mend the host or roll it back first, " +
				"then run scw.day2.lb_drain with state: restored; state: held keeps it out",
		}
	})
}
