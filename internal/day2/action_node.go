package day2

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// node is a node of a Kubernetes cluster, with its fields as they were last read.
type node struct {
	*target
	nodeFields
}

type nodeFields struct {
	ClusterID  string `json:"cluster_id"`
	PoolID     string `json:"pool_id"`
	ProviderID string `json:"provider_id"` // ends in its Instance's id; "" while it is created
	Status     string `json:"status"`
}

func asNode(found *target) (*node, error) {
	n := &node{target: found}
	return n, follow(found, &n.nodeFields)
}

func (n *node) isReady() bool { return n.Status == "ready" }

// decideOnNode refuses a node that is not the play's host. The host's tags led to the node, and tags can be copied.
func decideOnNode(a *actionRun) (given value.Map, isNeeded bool, err error) {
	found, err := asNode(a.target)
	if err != nil {
		return nil, false, err
	}

	host := a.task.play.host
	if a.task.fromHost && !strings.HasSuffix(found.ProviderID, "/"+host.id) {
		return nil, false, fmt.Errorf("the tags of the host %s name %s, which does not run on that machine; "+
			"refresh the inventory, or give node_id", text.Quote(host.name), found)
	}
	return a.decide()
}

// nodeReplacement is the replacing of one node. It ends only when the pool has its ready nodes back, or a play that
// takes the nodes in turn would take them all down.
type nodeReplacement struct {
	old         nodeFields
	readyBefore int
}

func replaceNode(t *task) error {
	var r nodeReplacement
	return actor{decide: r.decide, awaitEnd: r.awaitPool}.run(t)
}

func (r *nodeReplacement) decide(a *actionRun) (given value.Map, isNeeded bool, err error) {
	given, isNeeded, err = decideOnNode(a)
	if err != nil || !a.task.waits() {
		return given, isNeeded, err
	}

	old, err := asNode(a.target)
	if err != nil {
		return nil, false, err
	}
	r.old = old.nodeFields

	nodes, err := r.nodesOfPool(a)
	r.readyBefore = len(slice.Filter(nodes, (*node).isReady))
	return given, isNeeded, err
}

func (r *nodeReplacement) nodesOfPool(a *actionRun) ([]*node, error) {
	listing := catalog.K8sNode.Listing(a.place, r.old.ClusterID).With("pool_id", r.old.PoolID)
	nodes, err := listAs(a.task, catalog.K8sNode, listing, asNode)
	return slice.Filter(nodes, func(n *node) bool { return n.PoolID == r.old.PoolID }), err
}

func (r *nodeReplacement) awaitPool(a *actionRun) error {
	readyNow := r.readyBefore
	wasSeenLeaving := false // the action's reply does not count: a listing may lag behind it
	isReplaced := false

	err := a.task.poll(a.task.deadline, func() (bool, error) {
		nodes, err := r.nodesOfPool(a)
		if err != nil {
			return false, err
		}
		readyNow = len(slice.Filter(nodes, (*node).isReady))

		// The old node may still show as ready for a moment, and the new node may keep the old id.
		index := slices.IndexFunc(nodes, func(n *node) bool { return n.id == a.id })
		a.gone = index < 0 || nodes[index].Status == "deleted"
		isReplaced = a.gone
		if !a.gone {
			current := nodes[index]
			a.item = current.item
			wasSeenLeaving = wasSeenLeaving || current.nodeFields != r.old
			isReplaced = wasSeenLeaving && current.isReady()
		}
		return isReplaced && readyNow >= r.readyBefore, nil
	})

	if err != nil && isReplaced {
		return fmt.Errorf("its pool has %s, and had %d: %w", text.Count(readyNow, "ready node"), r.readyBefore, err)
	}
	return a.describeTimeout("replaced", err)
}
