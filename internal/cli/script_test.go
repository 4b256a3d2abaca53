package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"scw-inventory": func() {
		process := Process{Args: os.Args, Getenv: os.Getenv, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
		os.Exit(Run(context.Background(), process))
	}})
}

// The scripts cover what depends on the working directory and on how the program was started.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Setup: func(env *testscript.Env) error {
		env.Setenv("HOME", env.WorkDir)
		return os.Chmod(env.WorkDir, 0o755)
	}})
}

func TestConfigBesideTheProgramComesBeforeTheWorkingDirectory(t *testing.T) {
	w := newWorld(t, nil)
	t.Chdir(filepath.Dir(w.write("scw-inventory.yml", "tags: web")))
	link := filepath.Join(filepath.Dir(w.write("site/scw-inventory.yml", "tags: ci")), "scw-inventory")
	program, err := os.Executable()
	w.must(errors.Join(err, os.Symlink(program, link)))
	var stdout strings.Builder
	noVariables := func(string) string { return "" }
	args := words(link, "--demo", "--list")
	Run(t.Context(), Process{Args: args, Getenv: noVariables, Stdout: &stdout, Stderr: t.Output()})
	equal(t, parseList(t, stdout.String()).names(), "demo-mac")
}

func TestCommandLineMistakes(t *testing.T) {
	w := newWorld(t, nil)
	for want, args := range map[string][]string{
		"give a mode":                         nil,
		`did you mean "--list"`:               {"--lsit"},
		`flag "-list"; did you mean "--list"`: {"-list"},
		"two modes":                           {"--list", "--doctor"},
		"--resolve KIND NAME":                 {"--resolve", "instance"},
		"--snapshot FILE":                     {"--snapshot", "--check"},
		"--explain HOST":                      {"--explain", ""},
		"before it":                           {"--list", "extra"},
		"goes with --snapshot":                {"--list", "--check"},
		"takes no --format":                   {"--list", "--format", "json"},
		"text or json":                        {"--explain", "x", "--format", "markdown"},
		"not --explain":                       {"--explain", "x", "--from-snapshot", "f"},
		"--from-snapshot is empty":            {"--list", "--from-snapshot="},
		"both asked for":                      {"--list", "--demo", "--from-snapshot", "f"},
	} {
		says(t, w.fails(2, "", args...), want)
	}
	w.env["SCW_INVENTORY_DEMO"] = "perhaps"
	says(t, w.fails(2, "", "--list"), "SCW_INVENTORY_DEMO")
	equal(t, len(w.api.Requests()), 0)
}

func TestHelpAndCompletionsHaveEveryFlag(t *testing.T) {
	w := newWorld(t, nil)
	completions, err := filepath.Glob("../../completions/*")
	if err != nil || len(completions) != 3 {
		t.Fatal(completions, err)
	}
	new(options).flags().VisitAll(func(flag *pflag.Flag) {
		says(t, w.ok("", "--help"), "--"+flag.Name)
		for _, path := range completions {
			says(t, strings.ReplaceAll(w.read(path), "-l ", "--"), "--"+flag.Name)
		}
	})
}

func TestHelpFitsEightyColumns(t *testing.T) {
	for line := range strings.SplitSeq(helpText, "\n") {
		if len(line) > 80 {
			t.Errorf("%d columns: %s", len(line), line)
		}
	}
}

func TestTheSDKsDebugVariableIsNotHeard(t *testing.T) {
	for _, level := range []string{"1", "verbose"} {
		command := exec.Command("scw-inventory", "--demo", "--list")
		command.Env = []string{"SCW_DEBUG=" + level, "GOCOVERDIR=" + t.TempDir()} // under -cover, it warns without one
		var stderr strings.Builder
		command.Stderr = &stderr

		equal(t, command.Run(), nil)
		equal(t, stderr.String(), "")
	}
}
