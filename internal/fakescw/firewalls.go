package fakescw

import (
	"cmp"
	"crypto/sha256"
	"fmt"
)

// SecurityGroup is a security group. Empty fields get a default: it accepts everything, and is stateful.
type SecurityGroup struct {
	ID, Name, Zone, Project string
	Inbound, Outbound       string // the default policies
	Stateless               bool
	Rules                   []Rule
}

// Rule is a rule of a security group. Empty fields get a default: it accepts TCP from anywhere, on every port.
type Rule struct {
	Direction, Action, Protocol, Range string
	From, To                           int
}

// AddSecurityGroup adds a group with its rules, and returns it filled in.
func (a *Account) AddSecurityGroup(g SecurityGroup) SecurityGroup {
	g.Zone = cmp.Or(g.Zone, "fr-par-1")
	g.Project = cmp.Or(g.Project, Project)
	g.ID = a.Add(SecurityGroups, Location{Place: g.Zone}, Object{
		"id": cmp.Or(g.ID, a.NewID()), "name": g.Name, "zone": g.Zone, "state": "available", "stateful": !g.Stateless,
		"inbound_default_policy": cmp.Or(g.Inbound, "accept"), "outbound_default_policy": cmp.Or(g.Outbound, "accept"),
		"project": g.Project, "organization": Organization, "tags": []string{},
	})

	for i, rule := range g.Rules {
		a.Add(SecurityGroupRules, Location{g.Zone, g.ID}, Object{
			"direction": cmp.Or(rule.Direction, "inbound"), "action": cmp.Or(rule.Action, "accept"),
			"protocol": cmp.Or(rule.Protocol, "TCP"), "ip_range": cmp.Or(rule.Range, "0.0.0.0/0"),
			"dest_port_from": nullIfZero(rule.From), "dest_port_to": nullIfZero(rule.To),
			"position": i + 1, "editable": true,
		})
	}
	return g
}

// DefaultSecurityGroup is the group of the Instances that name none. It exists once it is added.
func DefaultSecurityGroup(zone, project string) SecurityGroup {
	sum := sha256.Sum256([]byte(zone + project))
	id := fmt.Sprintf("%x-%x-4000-8000-%x", sum[:4], sum[4:6], sum[6:12])

	return SecurityGroup{ID: id, Name: "Default security group", Zone: zone, Project: project}
}

// AddForward adds a gateway's PAT rule for TCP.
func (a *Account) AddForward(gatewayID string, publicPort int, privateAddress string, privatePort int) {
	a.Add(PATRules, a.find(Gateways, gatewayID).Location, Object{
		"gateway_id": gatewayID, "protocol": "tcp",
		"public_port": publicPort, "private_ip": privateAddress, "private_port": privatePort,
	})
}

func nullIfZero(number int) *int {
	if number == 0 {
		return nil
	}
	return &number
}
