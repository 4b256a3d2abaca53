package providers

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

type securityGroup struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Stateful bool   `json:"stateful"`
	Inbound  string `json:"inbound_default_policy"`
	Outbound string `json:"outbound_default_policy"`
}

func (g securityGroup) Key() string { return g.ID }

type securityGroupRule struct {
	ID        string `json:"id"`
	Editable  bool   `json:"editable"`
	Position  int    `json:"position"`
	Direction string `json:"direction"`
	Action    string `json:"action"`
	Protocol  string `json:"protocol"`
	Range     string `json:"ip_range"`
	DestRange string `json:"dest_ip_range"`
	FirstPort int    `json:"dest_port_from"`
	LastPort  int    `json:"dest_port_to"`
}

func (r securityGroupRule) Key() string { return r.ID }

// readSecurityGroups reads the groups that machines are in, with their rules.
func readSecurityGroups(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(s.instanceZones(), func(zone string) (models.Fleet, error) {
		listed, err := listInScope[securityGroup](ctx, s, queryIn(catalog.SecurityGroup, zone))
		if err != nil {
			return models.Fleet{}, err
		}

		known := map[string]securityGroup{}
		for _, group := range listed {
			known[group.ID] = group
		}

		members := map[string][]*models.Machine{}
		for _, machine := range s.machines() {
			if machine.Zone == zone && machine.Product == models.Instance {
				members[machine.SecurityGroupID] = append(members[machine.SecurityGroupID], machine)
			}
		}

		return gather(maps.Keys(members), func(id string) (models.Fleet, error) {
			group, err := readSecurityGroup(ctx, s, zone, id, known)
			if id == "" || isNotFound(err) {
				return withoutSecurityGroup(members[id]), nil
			}
			if err != nil {
				return models.Fleet{}, err
			}

			return models.Fleet{SecurityGroups: []models.SecurityGroup{group}}, nil
		})
	})
}

func readSecurityGroup(
	ctx context.Context, s *session, zone, id string, known map[string]securityGroup,
) (models.SecurityGroup, error) {
	if id == "" {
		return models.SecurityGroup{}, nil
	}

	group, isListed := known[id]
	if !isListed {
		var err error
		group, err = get[securityGroup](ctx, s, catalog.SecurityGroup, zone, id)
		if err != nil {
			return models.SecurityGroup{}, err
		}
	}

	q := queryUnder(catalog.SecurityGroupRule, zone, id)
	rules, err := list[securityGroupRule](ctx, s, q)
	if err != nil {
		return models.SecurityGroup{}, err
	}

	model := models.SecurityGroup{
		ID:              id,
		Name:            group.Name,
		Stateful:        group.Stateful,
		AcceptsInbound:  group.Inbound != "drop",
		AcceptsOutbound: group.Outbound != "drop",
	}

	slices.SortFunc(rules, compareRules)
	for _, rule := range rules {
		converted := rule.toModel()
		if !converted.Range.IsValid() {
			return models.SecurityGroup{}, q.malformed("a rule's ip_range")
		}

		model.Rules = append(model.Rules, converted)
	}

	return model, nil
}

// compareRules puts the fixed rules first: the editable ones are numbered from 1 again. The order of
// two with one position is not defined, so the accept is taken first, which can only show more as open.
func compareRules(a, b securityGroupRule) int {
	rank := func(rule securityGroupRule) int {
		if rule.Editable {
			return 1
		}

		return 0
	}

	return cmp.Or(
		cmp.Compare(rank(a), rank(b)),
		cmp.Compare(a.Position, b.Position),
		cmp.Compare(a.Action, b.Action),
		cmp.Compare(a.ID, b.ID),
	)
}

func (r securityGroupRule) toModel() models.FirewallRule {
	hasKnownDirection := r.Direction == "inbound" || r.Direction == "outbound"

	rule := models.FirewallRule{
		ID:        r.ID,
		Position:  r.Position,
		Inbound:   r.Direction != "outbound",
		Accept:    r.Action != "drop",
		Protocol:  models.Protocol(strings.ToLower(r.Protocol)),
		Range:     parseRange(r.Range),
		FirstPort: 1,
		LastPort:  models.MaxPort,
		BothWays:  !hasKnownDirection,
		Doubtful:  !hasKnownDirection || r.DestRange != "",
	}

	// No first port means every port, and no last port only the first.
	if r.FirstPort > 0 || r.LastPort > 0 {
		rule.FirstPort = max(r.FirstPort, 1)
		rule.LastPort = min(max(r.FirstPort, r.LastPort), models.MaxPort)
	}

	return rule
}

func withoutSecurityGroup(machines []*models.Machine) models.Fleet {
	const problem = "the API did not give the security group of these machines, so they lack scaleway_firewall"

	var fleet models.Fleet
	for _, machine := range machines {
		fleet.Gaps = append(fleet.Gaps, machineGap(models.SourceSecurityGroups, machine, problem))
	}

	return fleet
}
