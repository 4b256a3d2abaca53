package groups

import (
	"slices"
	"strings"

	"scw-inventory/internal/models"
)

// The axes that need more to be read.
const (
	ProjectNameAxis  = "project_name"
	LoadBalancerAxis = "load_balancer"
)

// An axis is a value of group_by.
type axis struct {
	name      string
	byDefault bool
	groups    groupsFunc
	// stephrobert replaces groups under that style, where the plugin chose other values.
	stephrobert groupsFunc
}

// A groupsFunc calls add for each of a host's groups. An empty value makes none.
type groupsFunc func(host *models.Host, add func(prefix, value string))

var axes = []axis{
	{
		name: "product", byDefault: true,
		groups: perHost("scw_product_", func(h *models.Host) string { return string(h.Product) }),
	},
	{
		name: "project", byDefault: true,
		groups: perHost("scw_project_", func(h *models.Host) string { return h.ProjectID }),
	},
	{
		name: "region", byDefault: true,
		groups: perHost("scw_region_", (*models.Host).Region),
	},
	{
		name: "zone", byDefault: true,
		groups: perHost("scw_zone_", func(h *models.Host) string { return h.Zone }),
	},
	{
		name: "state", byDefault: true,
		groups:      perHost("scw_state_", (*models.Host).CommonState),
		stephrobert: perHost("scw_state_", func(h *models.Host) string { return h.State }),
	},
	{
		name: "tags", byDefault: true,
		groups:      perUsefulTag,
		stephrobert: perTag,
	},
	{
		name: "vpc", byDefault: true,
		groups: perNetwork("scw_vpc_", func(n *models.JoinedNetwork) string { return n.VPCName }),
	},
	{
		name: "private_network", byDefault: true,
		groups: perNetwork("scw_private_network_", func(n *models.JoinedNetwork) string { return n.Name }),
	},
	{
		name:   ProjectNameAxis,
		groups: perHost("scw_project_name_", func(h *models.Host) string { return h.ProjectName }),
	},
	{
		name:   "profile",
		groups: perHost("scw_profile_", func(h *models.Host) string { return h.Profile }),
	},
	{
		name:   "vpc_id",
		groups: perNetwork("scw_vpc_id_", func(n *models.JoinedNetwork) string { return n.VPCID }),
	},
	{
		name:   "private_network_id",
		groups: perNetwork("scw_private_network_id_", func(n *models.JoinedNetwork) string { return n.ID }),
	},
	{
		name:   "kapsule",
		groups: clusterAndPool,
	},
	{
		name:   LoadBalancerAxis,
		groups: balancerAndBackend,
	},
}

// Axes returns the names of all axes, and of those that are on by default.
func Axes() (all, byDefault []string) {
	for _, axis := range axes {
		all = append(all, axis.name)
		if axis.byDefault {
			byDefault = append(byDefault, axis.name)
		}
	}
	return all, byDefault
}

// Of returns a host's groups along the named axes.
func (n *Namer) Of(host *models.Host, axisNames []string) []*Group {
	groups := make([]*Group, 0, len(axisNames)+len(host.Tags)+len(host.Connections))

	var source string // one closure serves every axis: this runs for each host of a large fleet
	add := func(prefix, value string) {
		if value != "" {
			groups = append(groups, n.group(groupKey{source: source, prefix: prefix, value: value}, true))
		}
	}

	for _, axis := range axes {
		if !slices.Contains(axisNames, axis.name) {
			continue
		}

		source = axis.name
		if n.rules.Style == Stephrobert && axis.stephrobert != nil {
			axis.stephrobert(host, add)
		} else {
			axis.groups(host, add)
		}
	}
	return groups
}

func perHost(prefix string, value func(*models.Host) string) groupsFunc {
	return func(host *models.Host, add func(prefix, value string)) {
		add(prefix, value(host))
	}
}

func perNetwork(prefix string, value func(*models.JoinedNetwork) string) groupsFunc {
	return func(host *models.Host, add func(prefix, value string)) {
		for _, connection := range host.Connections {
			add(prefix, value(connection.Network))
		}
	}
}

const tagPrefix = "scw_tag_"

func perTag(host *models.Host, add func(prefix, value string)) {
	for _, tag := range host.Tags {
		if !models.IsDrainOrHoldTag(tag) {
			add(tagPrefix, tag)
		}
	}
}

// perUsefulTag skips the tags that would make a group for each node, a group of a public key, or "scw_tag__".
func perUsefulTag(host *models.Host, add func(prefix, value string)) {
	_, isNode := host.Kapsule()

	for _, tag := range host.Tags {
		hasWord := strings.ContainsFunc(tag, isLetterOrDigit)
		isNodeID := isNode && strings.HasPrefix(tag, "node=")
		isPublicKey := strings.HasPrefix(tag, "AUTHORIZED_KEY=")
		if hasWord && !isNodeID && !isPublicKey && !models.IsDrainOrHoldTag(tag) {
			add(tagPrefix, tag)
		}
	}
}

func clusterAndPool(host *models.Host, add func(prefix, value string)) {
	node, _ := host.Kapsule()
	add("scw_kapsule_", node.ClusterID)
	add("scw_kapsule_pool_", node.PoolName)
}

func balancerAndBackend(host *models.Host, add func(prefix, value string)) {
	if host.Facts == nil {
		return
	}

	// A drained host stays in the groups, so that the rerun of a failed rollout finds it.
	for _, member := range slices.Concat(host.Facts.Pools, host.Facts.Drained) {
		add("scw_lb_", member.Balancer.Name)
		add("scw_lb_", member.Balancer.Name+"_"+member.Backend.Name)
	}
}
