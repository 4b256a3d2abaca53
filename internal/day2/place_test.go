package day2

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestATaskThatNamesNoMachineTakesThePlaysHost(t *testing.T) {
	w := emptyWorld(t)
	id := w.AddInstance(fakescw.Machine{Name: "web", Zone: "nl-ams-1"})
	host := func(more string) string {
		return `"add_tags": "x", "_scw_host": {"name": "web", "id": "` + id + `", "zone": "nl-ams-1", ` + more + `}`
	}

	for more, phrase := range map[string]string{
		`"product": "instance", "run_once": true`:       "run_once",
		`"product": "instance", "delegate_to": "other"`: "delegate_to",
		`"product": "elastic_metal"`:                    "not an Instance",
	} {
		w.fails("instance_server", host(more), phrase)
	}
	w.wrote()

	w.expect(true, "instance_server", host(`"product": "instance", "delegate_to": "localhost"`))
	w.wrote(`PATCH {"tags": ["x"]}`)
}

func TestATaskThatNamesNoNodeTakesThePlaysHost(t *testing.T) {
	reboot := sampleTask{"k8s_node_reboot_action", `"wait": false`}
	asNode := func(more fakescw.Object) func(*twoAccounts, fakescw.Object) {
		return func(w *twoAccounts, host fakescw.Object) {
			providerID := "scaleway://instance/fr-par-1/" + host.Text("id")
			node := fakescw.Object{"status": "ready", "provider_id": providerID}
			host["kapsule"] = fakescw.Object{
				"node_id": w.staging.Add(fakescw.K8sNodes, fakescw.Location{Place: "fr-par"}, node),
			}
			maps.Copy(host, more)
		}
	}

	checkKeyCases(t, []keyCase{
		{
			name: "its node, its region and its profile", task: reboot.with(`"region": "nl-ams"`),
			ambient: "prod", profile: "staging", arrange: asNode(nil), callers: "staging", writers: "staging",
		},
		{name: "run_once", task: reboot, arrange: asNode(fakescw.Object{"run_once": true}), fails: []string{"run_once"}},
		{
			name:    "delegated",
			task:    reboot,
			arrange: asNode(fakescw.Object{"delegate_to": "db"}),
			fails:   []string{"delegate_to"},
		},
		{name: "a host that is no node", task: reboot, fails: []string{"node_id or node_name", "no Kapsule node"}},
	})
}

func TestTheProfilePicksTheAccount(t *testing.T) {
	w := newWorld(t)
	lab := fakescw.NewAccount(2)
	id := lab.AddInstance(fakescw.Machine{Name: "only-in-the-lab"})
	w.api.Accounts["lab-key"] = lab

	w.environment["SCW_CONFIG_PATH"] = filepath.Join(t.TempDir(), "config.yaml")
	err := os.WriteFile(w.environment["SCW_CONFIG_PATH"], []byte("profiles: {lab: {secret_key: lab-key}}"), 0o600)
	if err != nil {
		t.Fatal(err)
	}

	host := `"_scw_host": {"id": "` + id + `", "zone": "fr-par-1", "product": "instance", "profile": "lab"}`
	w.expect(false, "instance_server_info", `"server_name": "only-in-the-lab", "profile": "lab"`)
	w.expect(true, "instance_server", `"add_tags": "x", `+host)
	w.fails("instance_server", `"add_tags": "x", "secret_key": "`+fakescw.SecretKey+`", `+host, "404")
}

func TestAnIDMayBringItsPlace(t *testing.T) {
	w := emptyWorld(t)
	id := w.AddInstance(fakescw.Machine{Name: "web", Zone: "nl-ams-1"})

	w.expect(true, "instance_server", `"server_id": "nl-ams-1/`+id+`", "add_tags": "x"`)
	w.fails("instance_server", `"server_name": "web", "security_group_id": "nl-ams-1/x"`, "the task is about fr-par-1")
}

func TestNoModuleWritesWhileTheDemoIsOn(t *testing.T) {
	w := newWorld(t)
	w.environment["SCW_INVENTORY_DEMO"] = "1"

	w.fails("instance_server", `"server_name": "it", "tags": []`, "SCW_INVENTORY_DEMO")
	w.fails("lb_backend_server", `"backend_id": "$backends", "address": "192.0.2.11"`, "SCW_INVENTORY_DEMO")
	w.expect(false, "instance_server_info", `"server_name": "it"`)
	w.wrote()
}
