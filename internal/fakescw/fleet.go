package fakescw

import (
	"fmt"
	"net/netip"
)

// Fleet makes an account of Instances in four zones, dealt out over so many projects. Each has two
// dual-stack NICs, and one in three a public address.
func Fleet(hosts, projects int) *Account {
	account := NewAccount(1)
	zones := []string{"fr-par-1", "fr-par-1", "fr-par-2", "nl-ams-1", "pl-waw-1"}
	owners := []string{account.AddProject(Project, "project-0")}
	for n := 1; n < projects; n++ {
		owners = append(owners, account.AddProject("", fmt.Sprint("project-", n)))
	}
	networks := map[Network]Network{}
	for n := range hosts {
		machine := Machine{
			Name: fmt.Sprintf("host-%06d", n), Zone: zones[n%len(zones)], Project: owners[n/len(zones)%projects],
			Tags: []string{"env=" + []string{"prod", "staging"}[n%2], fmt.Sprint("role=r", n%20)},
		}
		if n%3 == 0 {
			machine.Public = []string{nth(198, 18, n)}
		}
		for i, name := range []string{"backend", "admin"} {
			wanted := Network{Name: name, Region: machine.Zone[:len("fr-par")], Project: machine.Project}
			if _, made := networks[wanted]; !made {
				networks[wanted] = account.AddNetwork(wanted)
			}
			machine.NICs = append(
				machine.NICs,
				networks[wanted].On(fmt.Sprintf("fd00:%d::%x:%x", i, n>>16, n&0xffff), nth(10, byte(i*64), n)),
			)
		}
		account.AddInstance(machine)
	}
	return account
}

// FurnishedFleet is a Fleet with all that the facts read, and one pool that holds every machine.
func FurnishedFleet(hosts int) *Account {
	account := Fleet(hosts, 1)
	account.AddDefaults()

	pool := make([]string, hosts)
	for n := range pool {
		pool[n] = nth(10, 0, n)
	}

	for i, record := range account.all(Networks) {
		network := Network{ID: record.id, Region: record.Place}
		if record.name == "backend" {
			account.AddDatabase(Database{Name: "shop", Region: network.Region, NICs: []NIC{network.On("10.255.0.1")}})
			balancer := account.AddBalancer(Balancer{
				Name: fmt.Sprint("edge-", i), Zone: network.Region + "-1", NICs: []NIC{network.On("10.255.0.2")},
			})
			account.AddBackend(balancer, Backend{Name: "web", Pool: pool})
		}
	}
	return account
}

// nth is the nth IPv4 address of a block, from .2 on.
func nth(first, second byte, n int) string {
	n += 2
	return netip.AddrFrom4([4]byte{first, second + byte(n>>16), byte(n >> 8), byte(n)}).String()
}
