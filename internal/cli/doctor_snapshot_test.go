package cli

import (
	"path/filepath"
	"testing"
)

func TestTheDoctorOnTheHostKeysOfASnapshot(t *testing.T) {
	w, _ := newKeyedWorld(t)
	w.write("host_vars/web.yml", "ansible_ssh_common_args: -C")
	w.env["ANSIBLE_SSH_ARGS"] = "-o ControlPersist=60s -o KnownHostsCommand=none"
	t.Setenv("PATH", "")
	path := filepath.Join(w.home, "fleet.json")

	w.ok("host_keys: verified_only", "--snapshot", path)
	report := w.ok("from_snapshot: "+path, "--doctor")
	says(t, report, "1 of 3 hosts", "2 hosts: bare, metal", "ssh to those fails")
	says(t, report, "ssh_args sets KnownHostsCommand", "host_vars/web.yml drops", "OpenSSH 8.5")

	w.ok("", "--snapshot", path)
	neverSays(t, w.ok("from_snapshot: "+path, "--doctor"), "host keys", "KnownHostsCommand", "OpenSSH")
}
