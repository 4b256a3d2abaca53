package openssh

import (
	"fmt"
	"strings"
	"testing"

	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// published is the JSON of a check against one key, with the prefix that its names have.
func published(prefix, letter string) string {
	key := `{"type": "ssh-rsa", "fingerprint": "SHA256:` + strings.Repeat(letter, 43) + `"}`
	return fmt.Sprintf(`"%shost_key_check": "published", "%[1]shost_keys": [%s]`, prefix, key)
}

func behindJumpHost(letter string) string {
	return `"scaleway_bastion": {"id": "door", "address": "192.0.2.9", ` + published("", letter) + `}`
}

// entry is a host at 10.0.0.1 with these members of a JSON object as its variables.
func entry(t *testing.T, id string, members ...string) models.Entry {
	object := "{" + strings.Join(append(members, `"ansible_host": "10.0.0.1"`), ",") + "}"
	return models.Entry{ID: id, Name: "web", Address: "10.0.0.1", Variables: func() value.Map {
		variables, err := value.Decode([]byte(object))
		if err != nil {
			t.Fatal(err)
		}
		return variables.(value.Map)
	}}
}

func forAnsible(host models.Entry, variable string) string {
	return HostsOf(models.Inventory{host}).ForAnsible(host).Text(variable)
}

func TestTheCheckComesBeforeComposedArguments(t *testing.T) {
	host := entry(t, "id", published("scaleway_", "a"), `"ansible_ssh_common_args": "-o KnownHostsCommand=none"`)
	got := forAnsible(host, models.AnsibleSSHArgs)

	const start = "-o HostKeyAlias=id -o 'HostKeyAlgorithms=^rsa-sha2-512,rsa-sha2-256' -o FingerprintHash=sha256 "
	const end = `" %f %H %t %K' -o ControlPersist=no -o KnownHostsCommand=none`
	if !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) {
		t.Error(got)
	}
}

func TestOnlyTheHopToTheJumpHostGetsItsCheck(t *testing.T) {
	const checked = `-o 'ProxyCommand=ssh -o HostKeyAlias=door `
	for name, c := range map[string]struct{ arguments, wantStart, wantEnd string }{
		"a ProxyJump": {"-o ProxyJump=me@192.0.2.9:2200 -C", checked, ` -S none -W "[%h]:%p" -p 2200 me@192.0.2.9' -C`},
		"a -J":        {"-J 192.0.2.9", checked, ` -S none -W "[%h]:%p" -p 22 192.0.2.9'`},
		"options for the hop come second": {
			`-o 'ProxyCommand=ssh -i %%d/key -W "[%h]:%p" -p 22 me@192.0.2.9'`,
			checked, ` %%f %%H %%t %%K'\'' -i %%d/key -S none -W "[%h]:%p" -p 22 me@192.0.2.9'`,
		},
		"a jump to another machine": {"-J 192.0.2.8", "-o HostKeyAlias=id -o ControlPersist=no -J", "-J 192.0.2.8"},
	} {
		t.Run(name, func(t *testing.T) {
			arguments := `"ansible_ssh_common_args": ` + value.JSON(value.String(c.arguments))
			host := entry(t, "id", `"scaleway_host_key_check": "by_id"`, behindJumpHost("j"), arguments)
			got := forAnsible(host, models.AnsibleSSHArgs)

			if !strings.Contains(got, c.wantStart) || !strings.HasSuffix(got, c.wantEnd) {
				t.Error(got)
			}
			if strings.Contains(strings.ToLower(got), "controlpath") {
				t.Error("Ansible would drop the host's own socket: " + got)
			}
		})
	}
}

func TestAJumpHostsKeyCountsOnlyIfTheHostJumpsThroughIt(t *testing.T) {
	for arguments, wantChecked := range map[string]bool{"-J 192.0.2.9": true, "-J 192.0.2.8": false, "-C": false} {
		t.Run(arguments, func(t *testing.T) {
			host := entry(t, "id", behindJumpHost("j"), `"ansible_ssh_common_args": "`+arguments+`"`)
			if got := HostsOf(models.Inventory{host}).Target(host).HopKey; (got.Method != "") != wantChecked {
				t.Error(got)
			}
		})
	}
}

func TestOnlyEqualChecksShareASocket(t *testing.T) {
	sockets := map[string]string{}
	for name, host := range map[string]models.Entry{
		"by address":        entry(t, "id", `"ansible_ssh_common_args": "-J x"`),
		"by id":             entry(t, "id", `"scaleway_host_key_check": "by_id"`),
		"refused":           entry(t, "id", `"scaleway_host_key_check": "refused"`),
		"published":         entry(t, "id", published("scaleway_", "a")),
		"another key":       entry(t, "id", published("scaleway_", "b")),
		"another machine":   entry(t, "other", published("scaleway_", "a")),
		"a checked hop":     entry(t, "id", published("scaleway_", "a"), behindJumpHost("j")),
		"another hop's key": entry(t, "id", published("scaleway_", "a"), behindJumpHost("k")),
	} {
		socket := forAnsible(host, models.AnsibleControlPath)
		if other, isTaken := sockets[socket]; isTaken || socket == "" {
			t.Errorf("%s and %s have the socket %q", name, other, socket)
		}
		sockets[socket] = name
	}
}

func TestAComposedSocketCannotGetRoundACheck(t *testing.T) {
	const composed, byID = `"ansible_control_path": "mine"`, `"scaleway_host_key_check": "by_id"`
	for name, c := range map[string]struct {
		members  []string
		wantKept bool
	}{
		"by id":         {[]string{composed, byID}, true},
		"published":     {[]string{composed, published("scaleway_", "a")}, false},
		"refused":       {[]string{composed, `"scaleway_host_key_check": "refused"`}, false},
		"a checked hop": {[]string{composed, byID, behindJumpHost("j")}, false},
	} {
		t.Run(name, func(t *testing.T) {
			if got := forAnsible(entry(t, "id", c.members...), models.AnsibleControlPath); (got == "mine") != c.wantKept {
				t.Error(got)
			}
		})
	}
}

func TestAVerifiedHostSharesNothingIfAnsibleWouldDropItsSocket(t *testing.T) {
	for name, member := range map[string]string{
		"common arguments": `"ansible_ssh_common_args": "-o ControlPath=/tmp/mine"`,
		"extra arguments":  `"ansible_ssh_extra_args": "-o controlpath=/tmp/mine"`,
		"a user's name":    `"ansible_user": "ControlPath"`,
	} {
		t.Run(name, func(t *testing.T) {
			got := forAnsible(entry(t, "id", published("scaleway_", "a"), member), models.AnsibleSSHArgs)
			if !strings.Contains(got, `%K' -o ControlPath=none`) {
				t.Error(got)
			}
		})
	}
}

func TestHostsThatShareAnAddressNeverShareASocket(t *testing.T) {
	inventory := models.Inventory{
		{ID: "00000000-0000-a", Address: "DB.internal"},
		{ID: "00000000-0000-b", Address: "db.internal"},
		{ID: "11111111-1111-c", Address: "192.0.2.1"},
	}
	socketOf := func(index int) string { return socketsOf(inventory).name(inventory[index], nil, checks{}) }

	if first, second := socketOf(0), socketOf(1); first == "" || second == "" || first == second || socketOf(2) != "" {
		t.Errorf("%q and %q", first, second)
	}
}

func TestTarget(t *testing.T) {
	for name, c := range map[string]struct{ members, want, wantLost string }{
		"ansible_ssh_port wins": {`"ansible_port": 1, "ansible_ssh_port": 2`, "-o Port=2 -- 10.0.0.1", ""},
		"unless it is null":     {`"ansible_port": 1, "ansible_ssh_port": null`, "-o Port=1 -- 10.0.0.1", ""},
		"ansible_ssh_user wins": {`"ansible_user": "a", "ansible_ssh_user": "b"`, "-o User=b -- 10.0.0.1", ""},
		"a user with a command": {`"scaleway_ssh_user": "$(x)"`, "-- 10.0.0.1", "scaleway_ssh_user"},
		"an id with a command": {
			`"scaleway_host_key_check": "by_id", "ansible_ssh_common_args": "-o HostKeyAlias=other"`,
			"-o HostKeyAlias=" + Alias("$(x)") + " -o ControlPath=", "",
		},
		"a composed ProxyCommand": {
			`"ansible_ssh_common_args": "-o 'ProxyCommand=nc %h %p'"`, "-o ControlPath=", "ansible_ssh_common_args",
		},
	} {
		t.Run(name, func(t *testing.T) {
			host := entry(t, "$(x)", c.members)
			target := HostsOf(models.Inventory{host}).Target(host)

			got := strings.Join(target.Arguments(nil), " ")
			if !strings.HasPrefix(got, c.want) || strings.Contains(got, "$") || strings.Join(target.Lost, "") != c.wantLost {
				t.Errorf("got %s, and lost %v", got, target.Lost)
			}
		})
	}
}

func TestSplitArguments(t *testing.T) {
	for name, c := range map[string]struct{ words, want string }{
		"a command":                 {"ls -l", "[] [ls -l] <nil>"},
		"a value apart":             {"-p 2 -v ls", "[[-p 2] [-v]] [ls] <nil>"},
		"flags run together":        {"-tvp2 -Al me ls", "[[-t] [-v] [-p 2] [-A] [-l me]] [ls] <nil>"},
		"a value with a dash":       {"-l -v", "[[-l -v]] [] <nil>"},
		"a command after --":        {"-v -- -x", "[[-v]] [-x] <nil>"},
		"a missing value":           {"-v -p", "[] [] the option -p of ssh needs a value"},
		"an option of the wrong --": {"--demo", `[] [] ssh has no option "--demo"; those of scw-inventory go before --`},
	} {
		t.Run(name, func(t *testing.T) {
			flags, command, err := SplitArguments(strings.Fields(c.words))
			if got := fmt.Sprint(flags, command, err); got != c.want {
				t.Error(got)
			}
		})
	}
}

func TestJumpCommand(t *testing.T) {
	for hops, want := range map[string]string{
		"door":                    "-- door",
		"a@b@[192.0.2.1]:2200":    "-l a@b -p 2200 -- 192.0.2.1",
		"[2001:db8::1]":           "-- 2001:db8::1",
		"one,me@two:1,%r@three:2": "-J one,me@two:1 -l '%r' -p 2 -- three",
	} {
		t.Run(hops, func(t *testing.T) {
			if got := JumpCommand(hops, "-E 5%"); got != `ssh -E 5%% -W "[%h]:%p" `+want {
				t.Error(got)
			}
		})
	}
}

func TestTheUsersFlagsComeBeforeOursAndTheCommandAfterTheHost(t *testing.T) {
	target := Target{Address: "10.0.0.1", Options: []Option{{"Port", "1"}}}

	got := strings.Join(target.Arguments([]Flag{{"-p", "2"}}, "ls", "-l"), " ")
	if got != "-p 2 -o Port=1 -- 10.0.0.1 ls -l" {
		t.Error(got)
	}
}
