//go:build e2e

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os/user"
	"slices"
	"testing"

	"scw-inventory/internal/fakescw"
)

// prodAndStaging is two accounts, each read by a source of its own. Each has a machine web-1 at one private address,
// behind its own bastion, and a balancer edge. The ambient key is prod's.
type prodAndStaging struct {
	*twoVPCs
	accounts map[string]*fakescw.Account
	pools    map[string]string // the ids of the backends
}

const accountSource = asPlugin + `profile: %[1]s
hostnames: ["%[1]s-{{ scaleway_name }}"]
bastion: true
groups: {%[1]s: scaleway_project_id == 'project-of-%[1]s'}
compose: {ansible_user: "'%[2]s'", ansible_port: %[3]d}
`

func newProdAndStaging(t *testing.T) *prodAndStaging {
	w := &prodAndStaging{twoVPCs: &twoVPCs{sshWorld: newSSHWorld(t, laptop)}, pools: map[string]string{}}
	w.accounts = map[string]*fakescw.Account{"prod": w.Account, "staging": fakescw.NewAccount(2)}
	w.api.Accounts["staging-key"] = w.accounts["staging"]
	w.write(".config/scw/config.yaml",
		"profiles: {prod: {secret_key: "+fakescw.SecretKey+"}, staging: {secret_key: staging-key}}")

	w.port = w.serve(func(net.Conn) { t.Error("the private address was dialled with no jump") })
	me, err := user.Current()
	w.must(err)
	clientKey := w.newKey("key")

	for name, account := range w.accounts {
		project := "project-of-" + name
		network := account.AddNetwork(fakescw.Network{Name: "backend"})
		bastionPort := w.serveBastion(clientKey, w.configureSSHD(name, ""))
		account.AddGateway(fakescw.Gateway{Network: network, Address: "127.0.0.1", Port: bastionPort})
		account.AddInstance(
			fakescw.Machine{Name: "web-1", Project: project, NICs: []fakescw.NIC{network.On(privateAddress)}},
		)

		balancer := account.AddBalancer(fakescw.Balancer{Name: "edge", Project: project})
		w.pools[name] = account.AddBackend(balancer, fakescw.Backend{Name: "http", Pool: []string{"192.0.2.1"}})
		w.write("inventory/"+name+".yml", fmt.Sprintf(accountSource, name, me.Username, w.port))
	}
	return w
}

func TestAPlayOnStagingNeverTouchesProd(t *testing.T) {
	t.Parallel()
	w := newProdAndStaging(t)
	playbook := w.write("play.yml", `- hosts: staging
  gather_facts: false
  tasks:
    - raw: echo {{ inventory_hostname }} is $MACHINE
    - scw.day2.lb_backend_server: {lb_name: edge, backend_name: http, address: 192.0.2.9, state: present}`)

	says(t, w.run("ansible-inventory", "-i", "inventory", "--list"), `"prod-web-1"`, `"staging-web-1"`)
	says(t, w.run("ansible-playbook", "-i", "inventory", playbook, "-v"), "staging-web-1 is staging")

	if pool := w.accounts["staging"].Pool(w.pools["staging"]); !slices.Contains(pool, "192.0.2.9") {
		t.Errorf("staging's pool is %v", pool)
	}
	for _, request := range w.api.Requests() {
		if request.Method != http.MethodGet && request.Header.Get("X-Auth-Token") != "staging-key" {
			t.Errorf("prod's API got %s %s", request.Method, request.Path)
		}
	}
}

const handOvers = `- hosts: staging
  gather_facts: false
  vars:
    edge_id: "{{ lookup('scw.day2.resource_id', 'lb_id', 'edge') }}"
    other_host: prod-web-1
  tasks:
    - {scw.day2.lb_load_balancer_info: {lb_name: edge}, register: plain}
    - {scw.day2.lb_load_balancer_info: {lb_id: "{{ edge_id }}"}, register: looked_up}
    - {scw.day2.lb_load_balancer_info: {lb_name: edge}, register: other_home, environment: {HOME: /nonexistent}}
    - {scw.day2.lb_load_balancer_info: {lb_name: edge}, register: on_controller, delegate_to: localhost}
    - {scw.day2.lb_load_balancer_info: {lb_name: edge, zone: fr-par-1}, register: delegated, delegate_to: prod-web-1}
    - {scw.day2.lb_load_balancer_info: {lb_name: edge, zone: fr-par-1}, register: once, run_once: true}

    - scw.day2.lb_load_balancer_info: {lb_name: edge}
      environment: {SCW_SECRET_KEY: "{{ lookup('env', 'SCW_SECRET_KEY') }}"}
      register: by_environment
    - scw.day2.lb_load_balancer_info: {lb_name: edge}
      module_defaults: {group/scw.day2.all: {profile: prod}}
      register: by_defaults

    - ignore_errors: true
      block:
        - scw.day2.lb_load_balancer_info: {lb_id: "{{ edge_id }}"}
          module_defaults: {group/scw.day2.all: {profile: prod}}
          register: lookup_beside_defaults
        - {scw.day2.lb_load_balancer_info: {}, register: delegated_without_zone, delegate_to: "{{ other_host }}"}
        - {debug: {msg: "{{ edge_id }}"}, register: delegated_lookup, delegate_to: prod-web-1}

    - assert:
        that:
          - plain.lb.project_id == 'project-of-staging'
          - looked_up.lb == plain.lb
          - other_home.lb == plain.lb
          - on_controller.lb == plain.lb
          - delegated.lb == plain.lb
          - once.lb == plain.lb
          - by_environment.lb.project_id == 'project-of-prod'
          - by_defaults.lb.project_id == 'project-of-prod'
          - lookup_beside_defaults.status_code == 404
          - "'zone is required' in delegated_without_zone.msg"
          - "'zone is required' in delegated_lookup.msg"

- hosts: staging:prod
  gather_facts: false
  tasks:
    - {scw.day2.lb_load_balancer_info: {lb_name: edge, zone: fr-par-1}, register: once, run_once: true}
    - set_fact: {first_id: "{{ lookup('scw.day2.resource_id', 'lb_id', 'edge') }}"}
      run_once: true
    - assert:
        that:
          - once.lb.project_id == 'project-of-prod'
          - first_id == hostvars['staging-web-1'].plain.lb.id
`

func TestEachHandOverKeepsToTheAccountThatIsMeant(t *testing.T) {
	t.Parallel()
	w := newProdAndStaging(t)

	said := w.exits(0, "ansible-playbook", "-i", "inventory", w.write("play.yml", handOvers))
	says(t, said, "All assertions passed")
}
