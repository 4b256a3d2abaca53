package day2

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"

	"scw-inventory/internal/value"
	"scw-inventory/internal/version"
)

const help = `scw-day2: Ansible modules that act on what scw-inventory finds.

Usage:
  scw-day2 --install DIR   Write the collection scw.day2 under DIR/ansible_collections
  scw-day2 --list          Name the modules
  scw-day2 --version

Example:
  scw-day2 --install ~/.ansible/collections && ansible-doc scw.day2.instance_server_action
`

// Main runs the program and returns its exit code. Ansible calls it with one argument: a file of options.
func Main(ctx context.Context, args []string, getenv func(string) string, stdout, stderr io.Writer) int {
	var answer string
	var err error
	switch given := args[1:]; {
	case len(given) == 1 && !strings.HasPrefix(given[0], "-"):
		return serveAnsible(ctx, args[0], given[0], getenv, stdout, stderr)
	case len(given) == 2 && given[0] == "--install" && given[1] != "":
		answer, err = install(given[1])
	case len(given) == 1 && strings.HasPrefix(given[0], "--install=") && given[0] != "--install=":
		answer, err = install(strings.TrimPrefix(given[0], "--install="))
	case len(given) == 1 && given[0] == "--list":
		answer = strings.Join(moduleNames(), "\n") + "\n"
	case len(given) == 1 && given[0] == "--version":
		answer = "scw-day2 " + version.String() + "\n"
	case len(given) == 1 && (given[0] == "--help" || given[0] == "-h"):
		answer = help
	default:
		fmt.Fprint(stderr, help)
		return 2
	}
	if err == nil {
		_, err = io.WriteString(stdout, answer)
	}
	if err != nil {
		fmt.Fprintln(stderr, "scw-day2:", err)
		return 1
	}
	return 0
}

func serveAnsible(ctx context.Context, program, optionsFile string, getenv func(string) string, stdout, stderr io.Writer) int {
	var arguments value.Map
	if source, err := os.ReadFile(optionsFile); err != nil || json.Unmarshal(source, &arguments) != nil {
		fmt.Fprintf(stderr, "scw-day2: %s is not a file of module options in JSON; see --help\n", optionsFile)
		return 2
	}
	name := cmp.Or(arguments.Text("_ansible_module_name"), filepath.Base(program))
	result, failed := runTask(ctx, name[strings.LastIndexByte(name, '.')+1:], arguments, getenv, nil)
	if _, err := stdout.Write(append(value.Layout{}.Append(nil, result), '\n')); err != nil || failed {
		return 1
	}
	return 0
}

func moduleNames() (names []string) {
	for _, m := range modules() {
		names = append(names, m.name)
	}
	return names
}
