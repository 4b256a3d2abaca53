package models

import (
	"cmp"
	"slices"
	"strings"
)

// IsUnsafeKey tells whether Ansible would act on a map key: 2.14 templates one with a brace, and
// one such as __ansible_vault replaces its whole map.
func IsUnsafeKey(key string) bool {
	return strings.Contains(key, "{") || strings.HasPrefix(key, "__ansible_")
}

// Label is a tag of the form key=value or key:value.
type Label struct{ Key, Value string }

// ParseLabel cuts a tag at its first "=", else at its first ":".
func ParseLabel(tag string) (Label, bool) {
	key, value, found := strings.Cut(tag, "=")
	if !found {
		key, value, found = strings.Cut(tag, ":")
	}

	return Label{Key: key, Value: value}, found && key != "" && !IsDrainTag(tag)
}

// LabelValues returns the different values that the machine's tags give a key.
func (m *Machine) LabelValues(key string) []string {
	var values []string
	for _, tag := range m.Tags {
		label, isLabel := ParseLabel(tag)
		if isLabel && label.Key == key && !slices.Contains(values, label.Value) {
			values = append(values, label.Value)
		}
	}

	return values
}

// Labels returns the machine's labels by key. A key with two values is left out: neither is the value.
func (m *Machine) Labels() []Label {
	all := make([]Label, 0, len(m.Tags))
	for _, tag := range m.Tags {
		if label, isLabel := ParseLabel(tag); isLabel {
			all = append(all, label)
		}
	}

	slices.SortFunc(all, func(a, b Label) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Value, b.Value))
	})
	all = slices.Compact(all)

	labels := make([]Label, 0, len(all))
	for i, label := range all {
		sharesWithPrevious := i > 0 && all[i-1].Key == label.Key
		sharesWithNext := i+1 < len(all) && all[i+1].Key == label.Key
		if !sharesWithPrevious && !sharesWithNext {
			labels = append(labels, label)
		}
	}

	return labels
}

// KapsuleNode is a machine's place in a Kubernetes cluster.
type KapsuleNode struct{ ClusterID, PoolID, PoolName, NodeID string }

// Kapsule reads the tags that Kapsule puts on its nodes.
func (m *Machine) Kapsule() (node KapsuleNode, isNode bool) {
	clusterID := m.afterTagPrefix("kapsule=")
	if clusterID == "" {
		return KapsuleNode{}, false
	}

	return KapsuleNode{
		ClusterID: clusterID,
		PoolID:    m.afterTagPrefix("pool="),
		PoolName:  m.afterTagPrefix("pool-name="),
		NodeID:    m.afterTagPrefix("node="),
	}, true
}

func (m *Machine) afterTagPrefix(prefix string) string {
	for _, tag := range m.Tags {
		if rest, found := strings.CutPrefix(tag, prefix); found {
			return rest
		}
	}

	return ""
}
