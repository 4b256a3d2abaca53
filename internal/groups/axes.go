package groups

import (
	"slices"
	"strings"
	"unicode"

	"scw-inventory/internal/models"
)

// Rules is which groups to make.
type Rules struct {
	Axes     []string
	Sanitize bool
}

// ProjectNameAxis is the one axis that needs projects to be read.
const ProjectNameAxis = "project_name"

// An axis calls add for each of a host's groups. An empty word makes none.
type axis struct {
	name      string
	byDefault bool
	each      func(host *models.Host, add func(prefix, word string))
}

var axes = []axis{
	{"product", true, single("scw_product_", func(h *models.Host) string { return string(h.Product) })},
	{"project", true, single("scw_project_", func(h *models.Host) string { return h.ProjectID })},
	{"region", true, single("scw_region_", (*models.Host).Region)},
	{"zone", true, single("scw_zone_", func(h *models.Host) string { return h.Zone })},
	{"state", true, single("scw_state_", (*models.Host).CommonState)},
	{"tags", true, byTag},
	{"vpc", true, perNetwork("scw_vpc_", func(n *models.JoinedNetwork) string { return n.VPCName })},
	{"private_network", true, perNetwork("scw_private_network_", func(n *models.JoinedNetwork) string { return n.Name })},
	{ProjectNameAxis, false, single("scw_project_name_", func(h *models.Host) string { return h.ProjectName })},
	{"profile", false, single("scw_profile_", func(h *models.Host) string { return h.Profile })},
	{"vpc_id", false, perNetwork("scw_vpc_id_", func(n *models.JoinedNetwork) string { return n.VPCID })},
	{"private_network_id", false, perNetwork("scw_private_network_id_", func(n *models.JoinedNetwork) string { return n.ID })},
	{"kapsule", false, byCluster},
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
func (n *Namer) Of(host *models.Host, names []string) []*Group {
	groups := make([]*Group, 0, len(names)+len(host.Tags)+len(host.Connections))
	var source string
	add := func(prefix, word string) {
		if word != "" {
			groups = append(groups, n.Group(source, prefix, word))
		}
	}
	for _, axis := range axes {
		if source = axis.name; slices.Contains(names, source) {
			axis.each(host, add)
		}
	}
	return groups
}

func single(prefix string, word func(*models.Host) string) func(*models.Host, func(string, string)) {
	return func(host *models.Host, add func(string, string)) { add(prefix, word(host)) }
}

func perNetwork(prefix string, word func(*models.JoinedNetwork) string) func(*models.Host, func(string, string)) {
	return func(host *models.Host, add func(string, string)) {
		for _, connection := range host.Connections {
			add(prefix, word(connection.Network))
		}
	}
}

// byTag skips the tags that would make a group for each node, a group of a public key, or "scw_tag__".
func byTag(host *models.Host, add func(prefix, word string)) {
	_, isNode := host.Kapsule()
	for _, tag := range host.Tags {
		hasWord := strings.ContainsFunc(tag, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
		namesNode := isNode && strings.HasPrefix(tag, "node=")
		if hasWord && !namesNode && !strings.HasPrefix(tag, "AUTHORIZED_KEY=") {
			add("scw_tag_", tag)
		}
	}
}

func byCluster(host *models.Host, add func(prefix, word string)) {
	node, _ := host.Kapsule()
	add("scw_kapsule_", node.ClusterID)
	add("scw_kapsule_pool_", node.PoolName)
}
