package cli

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"scw-inventory/internal/fakescw"
)

// admittingSSH stands for an ssh that logs in anywhere but 192.0.2.66. The end-to-end tests use the real one.
const admittingSSH = `#!/bin/sh
case "$*" in *" -G "*) exit 0;; *192.0.2.66*) exit 255;; esac
while [ "$1" != -E ]; do shift; done
echo 'Authenticated to it' > "$2"
`

func newProbeWorld(t *testing.T, ssh string) *world {
	w := newWorld(t, nil)
	path := w.write("bin/ssh", ssh)
	w.must(os.Chmod(path, 0o700))
	t.Setenv("PATH", filepath.Dir(path))

	w.AddInstance(machine{Name: "a", Public: words("192.0.2.1")})
	return w
}

func TestProbePutsFailuresFirst(t *testing.T) {
	w := newProbeWorld(t, admittingSSH)
	w.AddInstance(machine{Name: "b", State: "stopped"})
	w.AddInstance(machine{Name: "c", Public: words("192.0.2.66")})

	got := w.run("", "--probe", "--format", "csv")
	equal(t, got, outcome{
		exit:   3,
		stdout: "name,result,detail\nc,unreachable,192.0.2.66 does not answer; see --explain c\na,ok,\nb,stopped,\n",
	})
	says(t, w.ok("", "--probe", "--limit", "!c"), "ok", "stopped")
	says(t, w.fails(1, "", "--probe", "--where", "false"), "no host matches")
}

func TestProbeWaitsForMinHostsAndReportsTheLastTry(t *testing.T) {
	w := newProbeWorld(t, admittingSSH)
	const config = "cache: true\nmin_hosts: 2\nzones: fr-par-1\nproducts: instance"
	w.run(config, "--list")
	w.AddInstance(machine{Name: "late", Public: words("192.0.2.2")})

	var tries atomic.Int32
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Kind == fakescw.Instances && tries.Add(1) == 1 {
			return &fakescw.Reply{Status: http.StatusOK, Body: `{"servers": [], "total_count": 0}`}
		}
		return nil
	}
	says(t, w.ok(config, "--probe", "--wait", "10m"), "late")
}

func TestProbeStopsWaiting(t *testing.T) {
	t.Run("when the time is up", func(t *testing.T) {
		w := newProbeWorld(t, admittingSSH)
		w.AddInstance(machine{Name: "c", Public: words("192.0.2.66")})
		equal(t, w.run("", "--probe", "--wait", "1ms").exit, 3)
	})
	t.Run("at a missing permission", func(t *testing.T) {
		w := newProbeWorld(t, admittingSSH)
		w.refuse(fakescw.Instances, "", fakescw.Refusal(http.StatusForbidden, "permissions_denied", "no"))
		says(t, w.fails(1, "", "--probe", "--wait", "1h"), "InstancesReadOnly")
	})
	t.Run("at a refused key", func(t *testing.T) {
		w := newProbeWorld(t, admittingSSH)
		w.refuse(fakescw.Instances, "", fakescw.Refusal(http.StatusUnauthorized, "denied_authentication", "no"))
		says(t, w.fails(1, "", "--probe", "--wait", "1h"), "401")
	})
	t.Run("at a missing key", func(t *testing.T) {
		w := newProbeWorld(t, admittingSSH)
		delete(w.env, "SCW_SECRET_KEY")
		says(t, w.fails(1, "", "--probe", "--wait", "1h"), "no Scaleway secret key")
	})
	t.Run("at an option that ssh lacks", func(t *testing.T) {
		w := newProbeWorld(t, "#!/bin/sh\necho Bad configuration option >&2; exit 255")
		says(t, w.fails(1, "", "--probe", "--wait", "1h"), "Bad configuration option")
	})
}

func TestSSHAndProbeRefuseAnInventoryWithCollisions(t *testing.T) {
	for name, twin := range map[string]machine{
		"one name":    {Name: "twin", Public: words("192.0.2.3")},
		"one address": {Name: "other", Public: words("192.0.2.2")},
	} {
		t.Run(name, func(t *testing.T) {
			w := newProbeWorld(t, "") // an empty file cannot be run, so this process is never replaced
			w.AddInstance(machine{Name: "twin", Public: words("192.0.2.2")})
			w.AddInstance(twin)

			says(t, w.fails(1, "", "--ssh", "a"), "on_collision")
			says(t, w.fails(1, "", "--probe", "--limit", "a"), "on_collision")
		})
	}
}

func TestMistakesOfSSHAndProbe(t *testing.T) {
	w := newProbeWorld(t, "") // an empty file cannot be run, so this process is never replaced
	twin := w.AddInstance(machine{Name: "twin", Public: words("192.0.2.2", "2001:db8::2")})
	w.AddInstance(machine{Name: "twin", Public: words("192.0.2.3")})
	w.AddInstance(machine{Name: "nowhere"})
	w.AddInstance(machine{Name: "excluded", Public: words("192.0.2.4")})
	w.AddInstance(machine{Name: "x", Tags: words("alias=all"), Public: words("192.0.2.5")})

	for arguments, c := range map[string]struct {
		exit int
		want string
	}{
		"--ssh nowere":        {1, `did you mean "nowhere"`},
		"--ssh excluded":      {1, "no host of the inventory"},
		"--ssh twin":          {1, twin},
		"--ssh nowhere":       {1, "no address"},
		"--ssh 2001:DB8:0::2": {1, "cannot run"},
		"--ssh all":           {1, "cannot run"},
		"--ssh a -- -p":       {2, "needs a value"},
		"--probe -- uptime":   {2, "only options"},
		"--probe --wait soon": {2, "5m"},
	} {
		t.Run(arguments, func(t *testing.T) {
			const config = "on_collision: {hostnames: suffix}\nexclude: {names: excluded}\nhostnames: ['tag:alias', name]"
			says(t, w.fails(c.exit, config, strings.Fields(arguments)...), c.want)
		})
	}
}
