package day2

import (
	"testing"
	"testing/synctest"
	"time"

	"scw-inventory/internal/fakescw"
)

// nodePool is a pool of two ready nodes, in a cluster whose other pool has a third. A write deletes the first.
type nodePool struct {
	*world
	cluster, first string
}

func newNodePool(t *testing.T) nodePool {
	p := nodePool{world: emptyWorld(t)}
	p.cluster = p.stock(fakescw.K8sClusters, region, "", fields{"name": "prod"})
	p.first = p.addNode("workers", "ready")
	p.addNode("workers", "ready")
	p.addNode("others", "ready")

	p.onWrite(func() *fakescw.Reply {
		p.Delete(fakescw.K8sNodes, p.first)
		return &fakescw.Reply{Status: 200, Body: "{}"}
	})
	return p
}

func (p nodePool) addNode(pool, status string) string {
	return p.stock(fakescw.K8sNodes, region, p.cluster, fields{
		"cluster_id": p.cluster, "pool_id": pool, "status": status, "provider_id": "scaleway://instance/fr-par-1/machine",
	})
}

func TestReplacingANodeWaitsForItsPool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, started := newNodePool(t), time.Now()
		successor := p.addNode("workers", "creating")
		time.AfterFunc(time.Minute, func() {
			p.Edit(fakescw.K8sNodes, successor, func(node fields) { node["status"] = "ready" })
		})

		p.expect(true, "k8s_node_replace_action", `"node_id": "`+p.first+`"`)
		if waited := time.Since(started); waited < time.Minute {
			t.Errorf("it ended after %s, with a node missing", waited)
		}
	})
}

func TestReplacingANodeFailsWithoutASuccessorInItsPool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newNodePool(t)
		time.AfterFunc(time.Second, func() { p.addNode("others", "ready") })
		p.fails("k8s_node_replace_action", `"wait_timeout": 60, "node_id": "`+p.first+`"`, "1 ready node, and had 2")
	})
}

func TestANodeThatStillShowsAsReadyIsNotReplacedYet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newNodePool(t)
		p.onWrite(func() *fakescw.Reply { return &fakescw.Reply{Status: 200, Body: "{}"} })
		p.fails("k8s_node_replace_action", `"wait_timeout": 60, "node_id": "`+p.first+`"`, "not seen replaced")
	})
}

func TestAListingThatLagsBehindTheReplyDoesNotEndAReplacement(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newNodePool(t)
		p.onWrite(func() *fakescw.Reply { return replyWith(fields{"id": p.first, "status": "deleting"}) })
		p.fails("k8s_node_replace_action", `"wait_timeout": 60, "node_id": "`+p.first+`"`, "not seen replaced")
	})
}

func TestANodeThatRunsOnAnotherMachineThanTheHostIsRefused(t *testing.T) {
	for _, module := range []string{"k8s_node_reboot_action", "k8s_node_replace_action"} {
		t.Run(module, func(t *testing.T) {
			p := newNodePool(t)
			onHost := func(id string) string {
				return `"wait": false, "_scw_host": {"name": "copy", "id": "` + id + `", "zone": "fr-par-1", ` +
					`"kapsule": {"node_id": "` + p.first + `"}}`
			}

			p.fails(module, onHost("another"), `"copy"`, "does not run on that machine")
			p.wrote()
			p.expect(true, module, onHost("machine"))
		})
	}
}
