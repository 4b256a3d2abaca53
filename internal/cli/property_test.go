package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/models"
)

// awkwardAccount draws names and tags from few, odd pieces, so that they often collide.
func awkwardAccount(random *rand.Rand) *fakescw.Account {
	pieces := words("a", "é", "e", "-", "_", " ", "=", ":", "1", "{{", "日", "all", "meta", "\n", "!", ",", "scw_tag_a")
	word := func() (word string) {
		for range 1 + random.IntN(2) {
			word += pieces[random.IntN(len(pieces))]
		}
		return word
	}
	account := fakescw.NewAccount(random.Uint64())
	networks := []fakescw.Network{
		account.AddNetwork(fakescw.Network{Name: word()}),
		account.AddNetwork(fakescw.Network{Name: word(), VPC: word()}),
	}
	for _, network := range networks {
		account.AddGateway(fakescw.Gateway{Network: network, Address: fmt.Sprint("192.0.2.", random.IntN(3))})
		account.AddGateway(fakescw.Gateway{Network: network, Address: "192.0.2.9"})
	}
	for range 1 + random.IntN(6) {
		m := machine{Name: word(), Tags: words(word(), word()), Public: words(fmt.Sprint("198.51.100.", random.IntN(40)))}
		for _, i := range random.Perm(2)[:random.IntN(3)] {
			m.NICs = append(m.NICs, networks[i].On(fmt.Sprint("10.0.0.", random.IntN(12))))
		}
		[]func(machine) string{account.AddInstance, account.AddMetal}[random.IntN(2)](m)
	}
	return account
}

var (
	validHost  = regexp.MustCompile(`^[\pL\pN_.][\pL\pN_.-]*$`)
	validGroup = regexp.MustCompile(`^[\pL_][\pL\pN_]*$`)
)

func TestInvariants(t *testing.T) {
	configs := words(
		"",
		"bastion: true",
		"keyed_groups: {key: scaleway_tags}",
		"on_collision: {hostnames: suffix, groups: merge, addresses: allow}\nleading_separator: false\nkeyed_groups: {key: scaleway_tags, parent_group: p}",
	)
	exits := map[int]int{}
	for seed := range uint64(160) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w, config := newWorld(t, awkwardAccount(rand.New(rand.NewPCG(seed, 0)))), configs[seed%4]+"\nzones: [par1, par2]"
			first := w.run(config, "--list")
			w.Shuffle()
			equal(t, w.run(config, "--list"), first)
			if exits[first.exit]++; first.exit != 0 {
				says(t, first.stderr, "on_collision")
				return
			}
			inventory, ids := parseList(t, first.stdout), slices.Concat(w.IDs(fakescw.Instances), w.IDs(fakescw.MetalServers))
			equal(t, len(inventory.hosts), len(ids))
			for name := range inventory.groups {
				if _, isHost := inventory.hosts[name]; isHost || !validGroup.MatchString(name) {
					t.Errorf("group %q", name)
				}
			}
			for _, id := range ids {
				w.explainAgrees(config, id, inventory)
			}
		})
	}
	if exits[0] < 40 || exits[1] < 20 {
		t.Errorf("the seeds must give both inventories and refusals: %v", exits)
	}
}

func (w *world) explainAgrees(config, id string, inventory listed) {
	var explained []struct {
		Name        string
		AnsibleHost string `json:"ansible_host"`
		Groups      []string
	}
	w.must(json.Unmarshal([]byte(w.ok(config, "--explain", id, "--format", "json")), &explained))
	e := explained[0]
	if !validHost.MatchString(e.Name) || models.IsReserved(e.Name) {
		w.t.Errorf("host %q", e.Name)
	}
	equal(
		w.t,
		string(inventory.hosts[e.Name]["scaleway_id"])+string(inventory.hosts[e.Name]["ansible_host"]),
		`"`+id+`""`+e.AnsibleHost+`"`,
	)
	groups := slices.DeleteFunc(
		slices.Sorted(maps.Keys(inventory.groups)),
		func(g string) bool { return !slices.Contains(inventory.groups[g].Hosts, e.Name) },
	)
	equal(w.t, strings.Join(e.Groups, " "), strings.Join(groups, " "))
}

// Whatever the API answers, the run ends with valid JSON or with an error, and nothing acts on a terminal.
func FuzzReplies(f *testing.F) {
	kinds := []fakescw.Kind{
		fakescw.Instances,
		fakescw.MetalServers,
		fakescw.MetalAttachments,
		fakescw.AppleServers,
		fakescw.DediboxServers,
		fakescw.Leases,
		fakescw.Networks,
		fakescw.Gateways,
	}
	w := newWorld(f, fakescw.Demo())
	for i, kind := range kinds {
		object, err := json.Marshal(w.Get(kind, w.IDs(kind)[0]))
		w.must(err)
		key := []string{"servers", "servers", "server_private_networks", "servers", "servers", "ips", "private_networks", "gateways"}[i]
		f.Add(uint8(i), fmt.Sprintf(`{%q:[%s]}`, key, object))
	}
	f.Add(uint8(0), `{"servers":[{"id":"a\u001b"},null],"total_count":1}`)
	f.Fuzz(func(t *testing.T, kind uint8, body string) {
		w.t = t
		w.refuse(kinds[int(kind)%len(kinds)], "", &fakescw.Reply{Status: 200, Body: body})
		got := w.run("products: all\nzones: par2\nbastion: true\ninclude_raw: true\nretries: 0\ntimeout: 200ms", "--list")
		w.api.Requests()
		w.server.CloseClientConnections() // the program leaves that to its exit
		neverSays(t, got.stdout+got.stderr, "\x1b")
		if (got.exit == 0) != json.Valid([]byte(got.stdout)) || got.exit > 1 {
			t.Errorf("%+v", got)
		}
	})
}
