//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// jumpWorld is a jump host and a machine behind it. Both are real sshds on loopback, and ssh knows neither key.
// Checking is off, as under AWX, so a key is refused only by what the inventory says.
type jumpWorld struct {
	*sshWorld
	network        fakescw.Network
	door           string // the jump host's id
	doorPort, port int
	user           string
}

func newJumpWorld(t *testing.T) *jumpWorld {
	j := &jumpWorld{sshWorld: newSSHWorld(t, "IdentityFile key\nStrictHostKeyChecking no")}
	j.env = append(j.env, "ANSIBLE_HOST_KEY_CHECKING=False")
	j.write("known_hosts", "")
	j.newKey("key")
	me, err := user.Current()
	j.must(err)
	j.user = me.Username

	j.doorPort = j.serveSSHD("door")
	j.port = j.serveSSHD("db")
	j.network = j.AddNetwork(fakescw.Network{Name: "inside"})
	j.door = j.AddInstance(fakescw.Machine{
		Name: "door", Tags: []string{"jump"}, Public: []string{"127.0.0.1"}, NICs: []fakescw.NIC{j.network.On("127.0.0.9")},
	})
	j.PublishHostKeys(j.door, j.listKey("door-host-key"))
	return j
}

func (w *sshWorld) serveSSHD(name string) (port int) {
	config := w.configureSSHD(name, "Subsystem sftp internal-sftp")
	return w.serve(func(connection net.Conn) { w.runSSHD(connection, config) })
}

func closeAtOnce(net.Conn) {}

func (w *sshWorld) listKey(name string) string { return w.run("ssh-keygen", "-lf", name+".pub") }

// addHost adds an Instance whose address leads to the sshd "db".
func (j *jumpWorld) addHost(name string, published ...string) (id string) {
	id = j.AddInstance(fakescw.Machine{Name: name, NICs: []fakescw.NIC{j.network.On("127.0.0.1")}})
	j.PublishHostKeys(id, published...)
	return id
}

func (j *jumpWorld) config(more string) string {
	return j.write("fleet.yml", asScript+fmt.Sprintf(`host_keys: verified_only
bastion: {via: "'jump' in scaleway_tags", port: %d, user: %s}
compose: {ansible_user: "'%[2]s'", ansible_port: %d}
exclude: {tags: jump}
on_collision: {addresses: allow, hostnames: suffix}
`, j.doorPort, j.user, j.port)+more)
}

// probe returns each host's result and detail, by name.
func (w *sshWorld) probe(config string, flags ...string) map[string]string {
	w.t.Helper()
	// The timeout is long, since the machine that runs the tests may be busy.
	arguments := []string{config, "--probe", "--format", "json", "--", "-o", "ConnectTimeout=120"}
	stdout, stderr, _ := w.try(program, append(arguments, flags...)...)
	var rows []struct{ Name, Result, Detail string }
	if err := json.Unmarshal([]byte(stdout), &rows); err != nil {
		w.t.Fatal(err, stderr)
	}

	results := map[string]string{}
	for _, row := range rows {
		results[row.Name] = row.Result + ": " + row.Detail
	}
	return results
}

func TestBothKeysAreVerifiedThroughAJumpHost(t *testing.T) {
	t.Parallel()
	j := newJumpWorld(t)
	db := j.addHost("db", j.listKey("db-host-key"))
	config := j.config("")

	playbook := j.write("play.yml", `- hosts: all
  gather_facts: false
  vars: {ansible_python_interpreter: /usr/bin/python3} # discovery could pick a shim on PATH
  tasks:
    - raw: echo this is $MACHINE
    - copy: {src: key.pub, dest: "{{ playbook_dir }}/copied"}
`)
	const unreachable = 4
	play := func(exit int) string { return j.exits(exit, "ansible-playbook", "-v", "-i", config, playbook) }
	fingerprint := func(machine string) string { return strings.Fields(j.listKey(machine + "-host-key"))[1] }

	ran := play(0)
	says(t, ran, "this is db")
	neverSays(t, ran, "transfer mechanism failed")
	says(t, j.exits(7, program, config, "--ssh", db, "--", "-T", "echo this is $MACHINE; exit 7"), "this is db")
	says(t, j.probe(config)["db"], "ok")
	says(t, j.probe(config, "-l", "ghost")["db"], "login_refused", "ghost")

	// The first play's connection is still open. The API now vouches for another key than the one at that address.
	j.PublishHostKeys(db, j.listKey("key"))
	says(t, play(unreachable), fingerprint("db"), "not a published one")
	says(t, j.probe(config)["db"], "host_key", fingerprint("db"))

	j.PublishHostKeys(db, j.listKey("db-host-key"))
	j.PublishHostKeys(j.door, j.listKey("key"))
	neverSays(t, play(unreachable), "this is db")
	says(t, j.exits(255, program, config, "--ssh", "db", "--", "true"), fingerprint("door"))
	says(t, j.probe(config)["db"], "bastion_refused", fingerprint("door"))

	knownHosts, err := os.ReadFile(filepath.Join(j.home, "known_hosts"))
	if err != nil || len(knownHosts) > 0 {
		t.Errorf("known_hosts: %s%v", knownHosts, err)
	}
}

func TestAConnectionThatTheUsersConfigSharesIsNoProof(t *testing.T) {
	t.Parallel()
	j := newJumpWorld(t)
	j.write("included", "ControlMaster auto\nControlPersist 60\nControlPath "+j.sockets+"/%C\n")
	j.addHost("db", j.listKey("key"))
	j.run("bin/ssh", "-p", fmt.Sprint(j.port), "127.0.0.1", "true")

	const unreachable = 4
	j.env = append(j.env, "ANSIBLE_SSH_ARGS=-C")
	says(t, j.exits(unreachable, "ansible", "-i", j.config(""), "db", "-m", "raw", "-a", "true"), "not a published one")
}

func TestAKeyOfAnotherTypeIsNamedToo(t *testing.T) {
	t.Parallel()
	j := newJumpWorld(t)
	j.run("ssh-keygen", "-q", "-t", "ecdsa", "-N", "", "-f", "ecdsa")
	j.addHost("db", j.listKey("ecdsa"))

	says(t, j.exits(255, program, j.config(""), "--ssh", "db", "--", "true"), strings.Fields(j.listKey("db-host-key"))[1])
}

func TestProbeTellsTheHopFromTheHost(t *testing.T) {
	t.Parallel()
	j := newJumpWorld(t)
	j.addHost("db", j.listKey("db-host-key"))
	closing := j.serve(closeAtOnce)

	config := j.config("")
	says(t, j.probe(config, "-p", fmt.Sprint(closing))["db"], "unreachable: 127.0.0.1", "--explain db")
	says(t, j.probe(config, "-J", fmt.Sprint("127.0.0.1:", closing))["db"], "bastion_unreachable")
	says(t, j.probe(config, "-q", "-J", fmt.Sprint("127.0.0.1:", j.doorPort))["db"], "ok")
}
