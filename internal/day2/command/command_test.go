package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommandLine(t *testing.T) {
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
		{args: "--install=here", stdout: "Installed"},
		{args: "--package stale.json", stderr: "not a directory", exit: 1},
		{args: "", stderr: "Usage:", exit: 2},
		{args: "--list --version", stderr: "exactly one", exit: 2},
		{args: "--install=", stderr: "needs a directory", exit: 2},
		{args: "--install --list", stderr: "needs a directory", exit: 2},
		{args: "--instal here", stderr: "unknown flag", exit: 2},
		{args: "missing.json", stderr: "not a file of module options", exit: 2},
		{args: "stale.json", stdout: "needs scw-day2 version v0.0.1", exit: 1},
	} {
		t.Run(c.args, func(t *testing.T) {
			var stdout, stderr strings.Builder
			args := strings.Fields("scw-day2 " + c.args)
			exit := Main(t.Context(), args, func(string) string { return "" }, &stdout, &stderr)
			if exit != c.exit || !holds(stdout.String(), c.stdout) || !holds(stderr.String(), c.stderr) {
				t.Errorf("exit %d\nstdout: %s\nstderr: %s", exit, &stdout, &stderr)
			}
		})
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
