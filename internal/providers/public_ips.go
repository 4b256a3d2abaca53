package providers

import (
	"cmp"
	"context"
	"maps"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// reservedIP has the fields of all four products, which spell the same things in different ways.
type reservedIP struct {
	ownedID
	Address   string     `json:"address"`
	IPAddress string     `json:"ip_address"`
	Server    *idAndName `json:"server"`
	ServerID  string     `json:"server_id"`
	LBID      string     `json:"lb_id"`
	GatewayID string     `json:"gateway_id"`
	State     string     `json:"state"`
	Status    string     `json:"status"`
}

// isAttached also takes an address for attached while it is on its way.
func (ip reservedIP) isAttached() bool {
	state := cmp.Or(ip.State, ip.Status)

	return ip.Server != nil || ip.ServerID+ip.LBID+ip.GatewayID != "" ||
		state == "attached" || state == "pending" || state == "updating"
}

func readPublicIPs(ctx context.Context, s *session) (models.Fleet, error) {
	users := map[*catalog.Resource]string{
		catalog.InstanceIP: "an Instance",
		catalog.FlexibleIP: "an Elastic Metal server",
		catalog.LBIP:       "a load balancer",
		catalog.GatewayIP:  "a Public Gateway",
	}

	return gather(maps.Keys(users), func(resource *catalog.Resource) (models.Fleet, error) {
		return readOwn(ctx, s, resource, func(zone string, ip reservedIP) (models.Fleet, error) {
			address := parseAddress(cmp.Or(ip.Address, ip.IPAddress))
			if !address.Is4() {
				return models.Fleet{}, nil // IPv6 is not billed
			}

			named := owned{ownedID: ip.ownedID, Name: address.String()}

			var fleet models.Fleet
			fleet.PublicIPs = []models.PublicIP{{Audited: named.in(zone), For: users[resource], Attached: ip.isAttached()}}

			return fleet, nil
		})
	})
}
