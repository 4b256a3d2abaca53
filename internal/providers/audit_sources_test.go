package providers

import (
	"fmt"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/models"
)

func worldReading(t *testing.T, source models.Source) *world {
	w := emptyWorld(t)
	w.plan.Scope = Scope{Zones: []string{"fr-par-1"}, Sources: []models.Source{source}}
	return w
}

func (w *world) addOwned(kind fakescw.Kind, place string, fields fakescw.Object) string {
	fields["project_id"] = fakescw.Project
	return w.Add(kind, fakescw.Location{Place: place}, fields)
}

func TestWhichSnapshotIsAnOrphan(t *testing.T) {
	type object = fakescw.Object
	const block, local = fakescw.BlockSnapshots, fakescw.Snapshots
	snapshot := object{"id": "snapshot"}

	for name, c := range map[string]struct {
		kind          fakescw.Kind
		fields, image object
		want          bool
	}{
		"Block, alone":               {block, object{"parent_volume": nil}, object{}, true},
		"Block, of a volume":         {block, object{"parent_volume": object{"status": "in_use"}}, object{}, false},
		"Block, of a deleted volume": {block, object{"parent_volume": object{"status": "deleted"}}, object{}, true},
		"Block, with a reference":    {block, object{"references": []object{{}}}, object{}, false},
		"Block, in use":              {block, object{"status": "in_use"}, object{}, false},
		"local, alone":               {local, object{"base_volume": nil}, object{"root_volume": object{"id": "x"}}, true},
		"local, of a volume":         {local, object{"base_volume": object{"id": "v"}}, object{}, false},
		"local, an image's root":     {local, object{}, object{"root_volume": snapshot}, false},
		"local, an image's extra":    {local, object{}, object{"extra_volumes": object{"1": snapshot}}, false},
	} {
		t.Run(name, func(t *testing.T) {
			w := worldReading(t, models.SourceSnapshotUse)
			c.fields["id"] = "snapshot"
			w.addOwned(c.kind, "fr-par-1", c.fields)
			w.addOwned(fakescw.Images, "fr-par-1", c.image)

			equal(t, w.expect("").Fleet.SnapshotUses[0].Orphan, c.want)
		})
	}
}

func TestNoSnapshotIsAnOrphanWhileTheImagesAreUnread(t *testing.T) {
	w := worldReading(t, models.SourceSnapshotUse)
	w.addOwned(fakescw.Snapshots, "fr-par-1", fakescw.Object{})
	w.answer(fakescw.Denied(), func(r fakescw.Request) bool { return r.Kind == fakescw.Images })

	equal(t, len(w.expect("", "InstancesReadOnly").Fleet.SnapshotUses), 0)
}

// A listing of every image would hold all of Scaleway's, and one of unpublished images would miss the user's own.
func TestImagesAreListedInTheSnapshotsProject(t *testing.T) {
	w := worldReading(t, models.SourceSnapshotUse)
	w.addOwned(fakescw.Snapshots, "fr-par-1", fakescw.Object{})
	w.expect("")

	filters := func(r fakescw.Request) string { return r.Query.Get("project") + r.Query.Get("public") }
	equal(t, w.asked(fakescw.Images, filters), fakescw.Project)
}

func TestAVolumeInUseIsAttachedThoughItListsNoReference(t *testing.T) {
	w := worldReading(t, models.SourceVolumeUse)
	w.addOwned(fakescw.BlockVolumes, "fr-par-1", fakescw.Object{"status": "in_use", "references": []string{}})

	equal(t, w.expect("").Fleet.VolumeUses[0].Attached, true)
}

func TestABackendHasItsBalancersProjectAndTag(t *testing.T) {
	w := worldReading(t, models.SourceBackendHealth)
	balancer := w.addOwned(fakescw.LoadBalancers, "fr-par-1", fakescw.Object{"tags": []string{"kapsule"}})
	w.AddBackend(balancer, fakescw.Backend{Name: "web", Pool: []string{"192.0.2.1", "192.0.2.2"}})
	w.SetSick("192.0.2.2", true)

	backend := w.expect("").Fleet.BackendHealth[0]
	equal(t, backend.ProjectID, fakescw.Project)
	equal(t, fmt.Sprint(backend.Balancer.OfKapsule, backend.Healthy, backend.Failing), "true 1 [192.0.2.2]")
}

func TestACertificateHasItsBalancersProjectAndItsError(t *testing.T) {
	w := worldReading(t, models.SourceCertificates)
	balancer := w.addOwned(fakescw.LoadBalancers, "fr-par-1", fakescw.Object{})
	w.Add(fakescw.Certificates, fakescw.Location{Place: "fr-par-1", Parent: balancer}, fakescw.Object{"status": "error"})

	certificate := w.expect("").Fleet.Certificates[0]
	equal(t, certificate.ProjectID, fakescw.Project)
	equal(t, certificate.Failed, true)
}

func TestANodeHasItsClustersProjectAndItsTrueConditions(t *testing.T) {
	w := worldReading(t, models.SourceNodes)
	cluster := w.addOwned(fakescw.K8sClusters, "fr-par", fakescw.Object{})
	conditions := fakescw.Object{"Ready": "True", "DiskPressure": "True", "PIDPressure": "False"}
	w.Add(fakescw.K8sNodes, fakescw.Location{Place: "fr-par", Parent: cluster}, fakescw.Object{"conditions": conditions})

	node := w.expect("").Fleet.Nodes[0]
	equal(t, node.ProjectID, fakescw.Project)
	equal(t, fmt.Sprint(node.Conditions), "[DiskPressure Ready]")
}
