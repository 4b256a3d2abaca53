//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// Each program is a script that says its platform, and Python is told which controller it is on.
func TestAControllerRunsTheProgramOfItsPlatform(t *testing.T) {
	t.Parallel()
	const release = "darwin-amd64 darwin-arm64 linux-amd64 linux-arm64"
	const asController = `import platform, sys, program
platform.system = lambda: sys.argv[1]
platform.machine = lambda: sys.argv[2]
print(program.run_day2({}))`

	for name, c := range map[string]struct{ platforms, system, machine, says string }{
		"Linux on amd64":           {release, "Linux", "x86_64", "'ran': 'linux-amd64'"},
		"Linux on arm64":           {release, "Linux", "aarch64", "'ran': 'linux-arm64'"},
		"macOS on amd64":           {release, "Darwin", "x86_64", "'ran': 'darwin-amd64'"},
		"macOS on arm64":           {release, "Darwin", "arm64", "'ran': 'darwin-arm64'"},
		"Python under Rosetta":     {"darwin-arm64", "Darwin", "x86_64", "'ran': 'darwin-arm64'"},
		"a build for 32-bit ARM":   {"linux-arm", "Linux", "armv7l", "'ran': 'linux-arm'"},
		"a platform that it lacks": {release, "Linux", "riscv64", "To build for linux-riscv64"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fakescw.NewAccount(1))
			const utils = "day2/plugins/plugin_utils/"
			w.env = append(w.env, "PYTHONPATH="+w.home+"/"+utils)

			platforms := strings.Fields(c.platforms)
			record, err := json.Marshal(map[string]any{"version": "1.0.0", "platforms": platforms})
			w.must(err)
			w.write("day2/meta/build.json", string(record))
			for _, platform := range platforms {
				w.write(utils+"scw-day2-"+platform, "#!/bin/sh\necho '{\"ran\": \""+platform+"\"}'")
			}
			w.run("cp", collections+"/ansible_collections/scw/"+utils+"program.py", utils)

			says(t, w.run("python3", "-c", asController, c.system, c.machine), c.says)
		})
	}
}
