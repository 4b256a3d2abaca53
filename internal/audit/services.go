package audit

import (
	"fmt"
	"net/netip"
	"slices"

	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

var serviceRules = []Rule{
	{
		Name: "unhealthy_backend", Finds: "A backend with no server, or with a server that fails its check",
		Sources: []models.Source{models.SourceBackendHealth}, check: unhealthyBackend,
	},
	{
		Name: "open_database", Finds: "A database whose public endpoint any address may reach",
		Sources: []models.Source{models.SourceDatabaseAccess}, check: openDatabase,
	},
}

func unhealthyBackend(j *judge) {
	eachResource(j, "backend", j.Fleet.BackendHealth, func(backend models.BackendHealth) verdict {
		where := "on load balancer " + text.Quote(backend.Balancer.Name) + ", "

		var failing []string
		for _, address := range slices.SortedFunc(slices.Values(backend.Failing), netip.Addr.Compare) {
			failing = append(failing, address.String())
		}

		switch {
		case backend.Servers == 0:
			return verdict{
				where + "it has no server",
				"restore a drained host with scw.day2.lb_drain, or add one with scw.day2.lb_backend_server",
			}
		case backend.Balancer.OfKapsule && backend.Healthy > 0: // a node that runs no pod of the service fails by design
		case failing != nil:
			return verdict{
				fmt.Sprintf("%sthe check fails on %s, of %s", where, text.Some(failing), text.Count(backend.Servers, "server")),
				"mend the server, or take it out with scw.day2.lb_backend_server",
			}
		}
		return verdict{}
	})
}

func openDatabase(j *judge) {
	eachResource(j, "database", j.Fleet.DatabaseAccess, func(database models.DatabaseAccess) verdict {
		wide := slices.IndexFunc(database.Allowed, facts.IsWholeInternet)

		switch {
		case !database.Public:
		case database.Kind == models.MongoDB:
			return verdict{
				"it has a public endpoint, and MongoDB has no list of allowed addresses",
				"remove the public endpoint, and use a Private Network",
			}
		case wide >= 0:
			return verdict{
				"its public endpoint allows " + database.Allowed[wide].String(),
				"narrow its allowed IPs in the console, or remove the public endpoint",
			}
		}
		return verdict{}
	})
}
