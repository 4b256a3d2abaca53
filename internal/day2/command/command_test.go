package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommandLine(t *testing.T) {
	t.Setenv("PATH", "") // so there is no scw-inventory
	t.Chdir(t.TempDir())
	stale := `{"_ansible_module_name": "instance_server_info", "_ansible_collection_version": "v0.0.1"}`
	if err := os.WriteFile("stale.json", []byte(stale), 0o600); err != nil {
		t.Fatal(err)
	}

	for _, c := range []struct {
		args, stdout, stderr string
		exit                 int
	}{
		{args: "--help", stdout: "--package DIR"},
		{args: "--version", stdout: "scw-day2 "},
		{args: "--list", stdout: "\nlb_backend\n"},
		{args: "--install=here", stdout: "Installed", stderr: "warning: the modules will work, but not the inventory"},
		{args: "--package dist", stderr: "scw-inventory is neither beside", exit: 1},
		{args: "", stderr: "Usage:", exit: 2},
		{args: "--list --version", stderr: "exactly one", exit: 2},
		{args: "--install=", stderr: "needs a directory", exit: 2},
		{args: "--install --list", stderr: "needs a directory", exit: 2},
		{args: "--instal here", stderr: "unknown flag", exit: 2},
		{args: "missing.json", stderr: "not a file of module options", exit: 2},
		{args: "stale.json", stdout: "needs scw-day2 version v0.0.1", exit: 1},
	} {
		var stdout, stderr strings.Builder
		exit := Main(t.Context(), strings.Fields("scw-day2 "+c.args), func(string) string { return "" }, &stdout, &stderr)
		if exit != c.exit || !holds(stdout.String(), c.stdout) || !holds(stderr.String(), c.stderr) {
			t.Errorf("%s: exit %d\nstdout: %s\nstderr: %s", c.args, exit, &stdout, &stderr)
		}
	}

	written, _ := filepath.Glob("*/*")
	if len(written) != 1 || written[0] != "here/ansible_collections" {
		t.Errorf("it wrote %v", written)
	}
}

// holds takes no phrase to mean no output.
func holds(output, phrase string) bool {
	return strings.Contains(output, phrase) && (phrase != "" || output == "")
}
