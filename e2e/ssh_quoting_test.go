//go:build e2e

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// Each piece means something to Ansible, to ssh or to a shell. Those that run make a file named "ran".
var awkwardPieces = []string{
	"'", `"`, `\`, " ", "\n", "\r", "%", "%h", "!", "#", "*", "|*", "${HOME}", "(", ")", ";;", "-", ",", "@",
	"$(>ran)", "`>ran`", ";>ran;", "(touch ran)", "\n>ran\n", "{{ lookup('pipe', '>ran') }}",
	"|*) echo $1 $2 $3;; x", " -oProxyCommand=>ran ", " -o KnownHostsCommand=none ", "\nKnownHostsCommand none\n",
}

func awkwardText(random *rand.Rand) string {
	var text strings.Builder
	for range 1 + random.IntN(4) {
		text.WriteString(awkwardPieces[random.IntN(len(awkwardPieces))])
	}
	return text.String()
}

// awkwardLines is lines of ssh-keygen -l, each spoilt in one place. None has a real key's fingerprint.
func awkwardLines(random *rand.Rand) []string {
	var lines []string
	for range 60 {
		fields := []string{"256", " ", "", "SHA256:", strings.Repeat("A", 43), "", " root@", "host", " (", "ECDSA", ")"}
		spoilt := random.IntN(len(fields))
		text := awkwardText(random)
		fields[spoilt] = text + fields[spoilt][min(len(text), len(fields[spoilt])):] // a hash keeps its length
		lines = append(lines, strings.Join(fields, ""))
	}
	return lines
}

func (j *jumpWorld) checkNothingRan() {
	j.t.Helper()
	if ran, _ := filepath.Glob(filepath.Join(j.home, "ran*")); ran != nil {
		j.t.Errorf("text from the account was run, and made %q", ran)
	}
}

// sshUnder runs a host's block of the SSH config. ssh hands a ProxyCommand to the user's shell.
func (j *jumpWorld) sshUnder(shell, host string) (stdout string) {
	path, err := exec.LookPath(shell)
	j.must(err)
	stdout, _, _ = j.try("env", "SHELL="+path, "bin/ssh", "-S", "none", host, "echo this is $MACHINE")
	return stdout
}

var shells = []string{"sh", "bash", "zsh", "fish"}

func TestNoNameOrUserDataRunsAnythingOrTurnsTheCheckOff(t *testing.T) {
	t.Parallel()
	j := newJumpWorld(t)
	random := rand.New(rand.NewPCG(1, 2))
	realKey := j.listKey("db-host-key")
	j.Edit(fakescw.Instances, j.door, func(o fakescw.Object) { o["name"] = awkwardText(random) })
	j.PublishHostKeys(j.door, append(awkwardLines(random), j.listKey("door-host-key"))...)

	// Under each shell, one host publishes the key at its address, and one does not.
	var genuine, impostors []string
	for range shells {
		genuine = append(genuine, j.addHost(awkwardText(random), append(awkwardLines(random), realKey)...))
		impostors = append(impostors, j.addHost(awkwardText(random), awkwardLines(random)...))
	}
	config := j.config("hostnames: id")

	const unreachable = 4
	byAnsible := j.exits(unreachable, "ansible", "-i", config, "all", "-m", "raw", "-a", "true")
	byProbe := j.probe(config)
	j.write("included", j.run(program, config, "--ssh-config"))

	for i, shell := range shells {
		says(t, byAnsible, genuine[i]+" | CHANGED", impostors[i]+" | UNREACHABLE")
		says(t, byProbe[genuine[i]], "ok")
		says(t, byProbe[impostors[i]], "host_key")
		says(t, j.sshUnder(shell, genuine[i]), "this is db")
		neverSays(t, j.sshUnder(shell, impostors[i]), "this is")
	}
	j.checkNothingRan()
}

func TestNoUserOfAJumpHostRunsAnything(t *testing.T) {
	t.Parallel()
	j := newJumpWorld(t)
	j.Delete(fakescw.Instances, j.door)
	for i, piece := range awkwardPieces {
		network := j.AddNetwork(fakescw.Network{Name: fmt.Sprint("network-", i)})
		j.AddMetal(fakescw.Machine{
			Name: fmt.Sprint("host-", i), Public: []string{"127.0.0.1"}, NICs: []fakescw.NIC{network.On("127.0.0.1")},
			With: fakescw.Object{"install": fakescw.Object{"user": "a" + piece}},
		})
	}

	// The hop's command runs, although nothing answers it.
	closing := j.serve(closeAtOnce)
	config := j.write("fleet.yml", asScript+fmt.Sprintf(
		"host_keys: verified\nbastion: {via: 'true', port: %d}\non_collision: {addresses: allow}", closing))
	written, _, _ := j.try(program, config, "--ssh-config")
	j.write("included", written)
	if strings.Count(written, "ProxyCommand ssh -o HostKeyAlias=") != len(awkwardPieces) {
		t.Fatal(written)
	}

	for i := range awkwardPieces {
		j.sshUnder("sh", fmt.Sprint("host-", i))
	}
	j.checkNothingRan()
}
