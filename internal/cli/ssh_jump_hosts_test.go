package cli

import (
	"fmt"
	"slices"
	"testing"

	"scw-inventory/internal/fakescw"
)

const viaTag = "bastion: {via: \"'jump' in scaleway_tags\"}\nexclude: {tags: jump}\n"

// newJumpWorld has the host "db", with private addresses only.
func newJumpWorld(t *testing.T) (*world, fakescw.Network) {
	w := newWorld(t, nil)
	network := w.AddNetwork(fakescw.Network{Name: "inside"})
	w.AddInstance(machine{Name: "db", NICs: nics(network.On("10.0.0.1", "fd00::1"))})
	return w, network
}

func (w *world) jumpHost(name string, network fakescw.Network, public ...string) machine {
	private := fmt.Sprint("10.0.1.", len(w.IDs(fakescw.Instances)))
	return machine{Name: name, Tags: words("jump"), Public: public, NICs: nics(network.On(private))}
}

func (w *world) addJumpHost(name string, network fakescw.Network, public ...string) string {
	return w.AddInstance(w.jumpHost(name, network, public...))
}

func TestTheOldestUsableJumpHostIsChosen(t *testing.T) {
	w, network := newJumpWorld(t)
	w.AddGateway(fakescw.Gateway{Network: network, Address: "192.0.2.100"})
	w.addJumpHost("elsewhere", w.AddNetwork(fakescw.Network{Name: "inside", VPC: "other"}), "192.0.2.1")
	w.addJumpHost("hidden", network)
	asleep := w.jumpHost("asleep", network, "192.0.2.2")
	asleep.State = "stopped"
	w.AddInstance(asleep)

	_, warning := w.warns(viaTag)
	says(t, warning, `"elsewhere" cannot be used: it is not on`, `"hidden" cannot be used: it has no public`, "stopped")

	// The oldest has the highest id and address, so that no other order gives it.
	for _, digit := range []string{"9", "8", "7"} {
		door := w.jumpHost("door-"+digit, network, "2001:db8::"+digit, "192.0.2."+digit)
		door.With = fakescw.Object{"id": digit + "0000000-0000-4000-8000-000000000000"}
		w.AddInstance(door)
	}
	w.api.Requests()
	equal(t, w.list(viaTag).each("ansible_ssh_common_args"), "db=-o ProxyJump=root@192.0.2.9:22")
	isOfGateways := func(r fakescw.Request) bool { return r.Kind == fakescw.Gateways }
	equal(t, slices.ContainsFunc(w.api.Requests(), isOfGateways), false)
}

func TestTheHopToAJumpHost(t *testing.T) {
	const via = "exclude: {tags: jump}\nbastion:\n  via: scaleway_name == 'door'\n"
	for name, c := range map[string]struct{ user, config, want string }{
		"its own user":          {"ubuntu", "", "ProxyJump ubuntu@192.0.2.9:22"},
		"a user and a port":     {"ubuntu", "  user: ops\n  port: 2200", "ProxyJump ops@192.0.2.9:2200"},
		"a user with a command": {"a;reboot", "", "ProxyJump 192.0.2.9:22"},
		"IPv6 at both hops": {
			"ubuntu", "  ssh_args: -i key\naddress_priority: [private_ipv6, public_ipv6]",
			`ProxyCommand ssh -i key -W "[%h]:%p" -p 22 ubuntu@2001:db8::9`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, network := newJumpWorld(t)
			door := w.jumpHost("door", network, "192.0.2.9", "2001:db8::9")
			door.With = fakescw.Object{"install": fakescw.Object{"user": c.user}}
			w.AddMetal(door)

			says(t, w.ok(via+c.config, "--ssh-config"), "  "+c.want+"\n", "ControlPath")
		})
	}
}

func TestAJumpHostJumpsThroughItself(t *testing.T) {
	w, network := newJumpWorld(t)
	w.addJumpHost("door", network, "192.0.2.9")
	const config = "bastion: {via: \"'jump' in scaleway_tags\"}\ntags: jump\n"
	says(t, w.ok(config, "--ssh-config"), "HostName 10.0.1.1", "ProxyJump root@192.0.2.9:22")

	t.Run("but not when its hop would match its own block", func(t *testing.T) {
		written := w.ok(config+"hostnames: public_ipv4", "--ssh-config")
		says(t, written, "HostName 192.0.2.9")
		neverSays(t, written, "Proxy")
	})
}

func TestJumpHostMistakes(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		exit   int
		want   string
	}{
		"a user with no via":   {"bastion: {user: ops}", 2, "goes with bastion.via"},
		"a port with no via":   {"bastion: {port: 2}", 2, "goes with bastion.via"},
		"a user with a space":  {"bastion: {via: 'true', user: a b}", 2, "not a user's name"},
		"an unknown variable":  {"bastion: {via: \"'a' in tags\"}", 2, "scaleway_tags"},
		"no networks":          {"bastion: {via: 'true'}\nprivate_networks: false", 2, "cannot go with bastion"},
		"a failing expression": {"bastion: {via: scaleway_name + 1}", 1, "bastion.via"},
		"it holds for no host": {"bastion: {via: 'false', if_missing: refuse}", 1, "holds for no machine"},
	} {
		t.Run(name, func(t *testing.T) {
			w, _ := newJumpWorld(t)
			says(t, w.fails(c.exit, c.config, "--list"), c.want)
		})
	}
}

func TestAComposedAddressInheritsNoJumpHost(t *testing.T) {
	w, network := newJumpWorld(t)
	w.addJumpHost("door", network, "192.0.2.9")
	const composed = `compose:
  ansible_host: "'db.example'"
  ansible_ssh_common_args: ansible_ssh_common_args | default('') ~ '-C'`

	equal(t, w.list(viaTag+composed).each("ansible_ssh_common_args"), "db=-C")
}
