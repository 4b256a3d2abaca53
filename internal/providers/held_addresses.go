package providers

import (
	"cmp"

	"scw-inventory/internal/models"
)

// The kinds of holder that several searches can find.
const (
	balancerKind = "load balancer"
	gatewayKind  = "Public Gateway"
	rdbKind      = "Managed Database"
	redisKind    = "Redis cluster"
	mongoDBKind  = "MongoDB"
)

// heldIP is a reserved IP of any of the four products, with what it is attached to.
type heldIP struct {
	ID        string    `json:"id"`
	Address   string    `json:"address"`
	Prefix    string    `json:"prefix"` // an Instance's IPv6 range
	IPAddress string    `json:"ip_address"`
	Server    idAndName `json:"server"`
	ServerID  string    `json:"server_id"`
	LBID      string    `json:"lb_id"`
	GatewayID string    `json:"gateway_id"`
}

func (ip heldIP) Key() string { return ip.ID }

func (ip heldIP) toHolder(kind string) models.Holder {
	switch {
	case ip.LBID != "":
		return models.Holder{Kind: balancerKind, ID: ip.LBID}
	case ip.GatewayID != "":
		return models.Holder{Kind: gatewayKind, ID: ip.GatewayID}
	}

	serverID := cmp.Or(ip.Server.ID, ip.ServerID)
	if serverID == "" {
		kind = "unattached " + kind
	}

	return models.Holder{Kind: kind, ID: ip.ID, ServerID: serverID, ServerName: ip.Server.Name}
}

// heldLease is an address of IPAM, with the resource that has it.
type heldLease struct {
	ID       string `json:"id"`
	Address  string `json:"address"`
	Resource struct {
		ID   string `json:"id"`
		Name string `json:"name"`
		Type string `json:"type"`
	} `json:"resource"`
	Source struct {
		SubnetID string `json:"subnet_id"`
	} `json:"source"`
}

func (l heldLease) Key() string { return l.ID }

// leaseKinds words IPAM's types of resource. Any other type is shown as IPAM spells it.
var leaseKinds = map[string]string{
	"lb_server":                 balancerKind,
	"vpc_gateway":               gatewayKind,
	"vpc_gateway_network":       gatewayKind,
	"rdb_instance":              rdbKind,
	"redis_cluster":             redisKind,
	"mgdb_instance":             mongoDBKind,
	"instance_private_nic":      "private interface of the Instance",
	"baremetal_private_nic":     "private interface of the Elastic Metal server",
	"apple_silicon_private_nic": "private interface of the Apple silicon server",
}

func (l heldLease) toHolder() models.Holder {
	resource := l.Resource

	return models.Holder{
		Kind:     cmp.Or(leaseKinds[resource.Type], resource.Type, "unattached reserved private IP"),
		ID:       cmp.Or(resource.ID, l.ID),
		Name:     resource.Name,
		SubnetID: l.Source.SubnetID,
	}
}
