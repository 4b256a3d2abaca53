package audit

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
)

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
			return j.skip(d, "the API does not say when it last changed")
		case modified.After(j.daysFromNow(-j.Days)):
			return verdict{}
		}
		return verdict{
			"it is " + d.Host.State + ", and has not changed since " + date(modified),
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
			case !start.After(j.daysFromNow(j.Days)):
				planned = append(planned, text.Quote(maintenance.Reason)+" on "+date(start))
			}
		}

		if planned == nil {
			return verdict{}
		}
		slices.Sort(planned)
		return verdict{
			"Scaleway plans " + text.Some(planned),
			"drain it for that time, with scw.day2.lb_drain, or stop and start it sooner, with scw.day2.instance_server_action",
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

func expression(j *judge) {
	var budget rule.Budget

	j.eachHost(func(d *inventory.Decision) verdict {
		variables := d.Variables()
		constructed.AddMagic(&variables, d.Name, d.Entry().Groups)
		budget.NextHost()

		var untrue []string
		for _, condition := range j.That {
			outcome := budget.Apply(condition, variables)
			unread := unreadFact(condition, d)

			switch {
			case unread != "":
				j.skip(d, unread+" could not be read")
			case outcome.Failed():
				j.skip(d, fmt.Sprintf("%s failed: %v", condition, outcome.Err))
			case !outcome.Holds():
				untrue = append(untrue, text.Quote(condition.Expr.String()))
			}
		}

		if untrue == nil {
			return verdict{}
		}
		return verdict{"this is not true of it: " + strings.Join(untrue, ", "), "change the host, or give it an exception"}
	})
}

// unreadFact returns a fact's variable that the condition reads and the host lacks, or "".
func unreadFact(condition *rule.Rule, d *inventory.Decision) string {
	for _, name := range condition.Expr.Names() {
		_, isComposed := d.Constructed.Variables.Get(name.Name)
		givers := facts.OfVariable(name.Name)
		if len(givers) > 0 && !isComposed && !slices.ContainsFunc(givers, d.Host.Facts.Has) {
			return name.Name
		}
	}
	return ""
}
