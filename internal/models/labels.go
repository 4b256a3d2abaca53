package models

import (
	"cmp"
	"slices"
	"strings"
)

// Label is a tag of the form key=value or key:value.
type Label struct{ Key, Value string }

// ParseLabel cuts a tag at its first "=", else at its first ":".
func ParseLabel(tag string) (Label, bool) {
	key, value, found := strings.Cut(tag, "=")
	if !found {
		key, value, found = strings.Cut(tag, ":")
	}
	return Label{key, value}, found && key != ""
}

// LabelValues returns the different values that the machine's tags give a key.
func (m *Machine) LabelValues(key string) []string {
	var values []string
	for _, tag := range m.Tags {
		if label, ok := ParseLabel(tag); ok && label.Key == key && !slices.Contains(values, label.Value) {
			values = append(values, label.Value)
		}
	}
	return values
}

// Labels returns the machine's labels by key. A key with two values is left out: neither is the value.
func (m *Machine) Labels() []Label {
	all := make([]Label, 0, len(m.Tags))
	for _, tag := range m.Tags {
		if label, ok := ParseLabel(tag); ok {
			all = append(all, label)
		}
	}
	slices.SortFunc(all, func(a, b Label) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value)) })
	all = slices.Compact(all)
	labels := make([]Label, 0, len(all))
	for i, label := range all {
		if (i == 0 || all[i-1].Key != label.Key) && (i == len(all)-1 || all[i+1].Key != label.Key) {
			labels = append(labels, label)
		}
	}
	return labels
}

// KapsuleNode is a machine's place in a Kubernetes cluster.
type KapsuleNode struct{ ClusterID, PoolID, PoolName, NodeID string }

// Kapsule reads the tags that Kapsule puts on its nodes.
func (m *Machine) Kapsule() (node KapsuleNode, isNode bool) {
	tagged := func(prefix string) string {
		for _, tag := range m.Tags {
			if value, found := strings.CutPrefix(tag, prefix); found {
				return value
			}
		}
		return ""
	}
	if node.ClusterID = tagged("kapsule="); node.ClusterID == "" {
		return node, false
	}
	node.PoolID, node.PoolName, node.NodeID = tagged("pool="), tagged("pool-name="), tagged("node=")
	return node, true
}
