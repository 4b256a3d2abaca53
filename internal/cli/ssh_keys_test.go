package cli

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

const verified = "host_keys: verified\n"

func fingerprintOf(letter string) string { return "SHA256:" + strings.Repeat(letter, 43) }

func (w *world) publish(id, letter string) {
	w.PublishHostKeys(id, "256 "+fingerprintOf(letter)+" root@host (ED25519)")
}

func (w *world) userDataCalls() (calls int) {
	for _, request := range w.api.Requests() {
		if strings.Contains(request.Path, "/user_data") {
			calls++
		}
	}
	return calls
}

// newKeyedWorld has a stopped Instance that publishes a key, an Instance that does not, and another product.
func newKeyedWorld(t *testing.T) (w *world, web string) {
	w = newWorld(t, nil)
	web = w.AddInstance(machine{Name: "web", State: "stopped", Public: words("192.0.2.1")})
	w.publish(web, "a")
	w.AddInstance(machine{Name: "bare", Public: words("192.0.2.2")})
	w.AddMetal(machine{Name: "metal", Public: words("192.0.2.3")})
	return w, web
}

func TestEachPolicyOfHostKeys(t *testing.T) {
	for policy, c := range map[string]struct {
		checks string
		calls  int
	}{
		"by_address":    {"bare= metal= web=", 0},
		"by_id":         {"bare=by_id metal=by_id web=by_id", 0},
		"verified":      {"bare=by_id metal=by_id web=published", 2},
		"verified_only": {"bare=refused metal=refused web=published", 2},
	} {
		t.Run(policy, func(t *testing.T) {
			w, _ := newKeyedWorld(t)
			equal(t, w.list("host_keys: "+policy).each("scaleway_host_key_check"), c.checks)
			equal(t, w.userDataCalls(), c.calls)
		})
	}
}

func TestHostKeysAreCachedWithTheFleet(t *testing.T) {
	w, _ := newKeyedWorld(t)
	w.list("cache: true")
	live := w.ok(verified+"cache: true", "--list")
	equal(t, w.userDataCalls(), 2)

	equal(t, w.ok(verified+"cache: true", "--list"), live)
	equal(t, w.userDataCalls(), 0)
}

func TestHostKeysThatCannotBeReadAreNeverNone(t *testing.T) {
	w, web := newKeyedWorld(t)
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if strings.Contains(r.Path, web+"/user_data") {
			return fakescw.Refusal(http.StatusForbidden, "permissions_denied", "no")
		}
		return nil
	}
	says(t, w.fails(1, verified, "--list"), "host keys", "InstancesReadOnly")

	partial, _ := w.warns(verified + "allow_partial: true")
	equal(t, partial.each("scaleway_host_key_check"), "bare=by_id metal=by_id web=refused")
	equal(t, partial.each("scaleway_host_keys"), "bare=[] metal=[] web=")
}

func TestASnapshotKeepsTheChecksWhateverItIgnores(t *testing.T) {
	w, network := newJumpWorld(t)
	w.publish(w.addJumpHost("door", network, "192.0.2.9"), "j")
	w.publish(w.IDs(fakescw.Instances)[0], "a")
	path := filepath.Join(w.home, "fleet.json")
	w.ok(verified+viaTag+"snapshot_ignore: 'scaleway_*'", "--snapshot", path)

	live := w.list(verified + viaTag).each("ansible_ssh_common_args")
	says(t, live, fingerprintOf("a"), fingerprintOf("j"))
	equal(t, parseList(t, w.ok("", "--from-snapshot", path, "--list")).each("ansible_ssh_common_args"), live)
	neverSays(t, w.read(path), "KnownHostsCommand")
}

func TestAnExpressionNeedsThePolicyThatGivesItsVariable(t *testing.T) {
	w, _ := newKeyedWorld(t)
	const grouped = "groups: {keyed: scaleway_host_keys}\n"

	says(t, w.fails(2, grouped+"host_keys: by_id", "--list"), "without host_keys: verified")
	equal(t, w.list(grouped+verified).members("keyed"), "web")
}

func TestExplainShowsTheCheckThatComposeLeaves(t *testing.T) {
	w, _ := newKeyedWorld(t)
	explained := w.ok(verified+`compose: {scaleway_host_key_check: "'by_id'"}`, "--explain", "web")

	says(t, explained, "checked against known_hosts, by id")
	neverSays(t, explained, "must be a key", "has published no")
}

func TestTheDoctorOnHostKeys(t *testing.T) {
	w, _ := newKeyedWorld(t)
	w.write("group_vars/all/ssh.yml", "ansible_ssh_common_args: -C")
	w.write("group_vars/web.yml", "# ansible_ssh_common_args: -C")
	w.write("host_vars/web.yml", "ansible_ssh_common_args: -C")
	w.env["ANSIBLE_SSH_COMMON_ARGS"] = "-4"
	w.env["ANSIBLE_SSH_ARGS"] = "-o ControlPersist=60s -o KnownHostsCommand=none"

	report := w.ok(verified, "--doctor")
	says(t, report, "1 of 3 hosts", "2 hosts: bare, metal", "ssh_args sets KnownHostsCommand")
	says(t, report, "ANSIBLE_SSH_COMMON_ARGS", "all/ssh.yml is hidden", "host_vars/web.yml drops")
	neverSays(t, report, "group_vars/web.yml")
	neverSays(t, w.ok("", "--doctor"), "ssh_common_args", "host keys")
}
