// Package command is the command line of scw-day2.
package command

import (
	"context"
	"fmt"
	"io"
	"strings"

	"scw-inventory/internal/day2"
	"scw-inventory/internal/packaging"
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

// Main returns the exit code. Ansible calls the program with one argument: a file of options.
func Main(ctx context.Context, args []string, getenv func(string) string, stdout, stderr io.Writer) int {
	var answer string
	var err error
	switch given := args[1:]; {
	case len(given) == 1 && !strings.HasPrefix(given[0], "-"):
		return day2.Serve(ctx, args[0], given[0], getenv, stdout, stderr)
	case len(given) == 2 && given[0] == "--install" && given[1] != "":
		answer, err = packaging.Install(given[1])
	case len(given) == 1 && strings.HasPrefix(given[0], "--install=") && given[0] != "--install=":
		answer, err = packaging.Install(strings.TrimPrefix(given[0], "--install="))
	case len(given) == 1 && given[0] == "--list":
		for _, module := range day2.Describe() {
			answer += module.Name + "\n"
		}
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
