package providers

import (
	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// surroundingSources is what only pools and --explain read.
var surroundingSources = []source{
	{
		name: models.SourceFlexibleIPs, resource: catalog.FlexibleIP, read: readFlexibleIPs,
		without: withoutFact("load_balancers"),
	},
	{name: models.SourceInterfaceGroups, resource: catalog.PrivateInterface, read: readInterfaceGroups},
}
