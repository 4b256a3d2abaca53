// Package command is the command line of scw-day2.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"scw-inventory/internal/day2"
	"scw-inventory/internal/packaging"
	"scw-inventory/internal/version"
)

const help = `scw-day2: the Ansible collection scw.day2, with the inventory plugin and the modules that act on what it finds.

Usage:
  scw-day2 --install DIR   Write the collection under DIR/ansible_collections
  scw-day2 --package DIR   Write it as DIR/scw-day2-VERSION.tar.gz, for ansible-galaxy on this platform
  scw-day2 --list          Name the modules
  scw-day2 --version

The collection holds a copy of this program, which also serves as its scw-inventory.

Example:
  scw-day2 --install ~/.ansible/collections && ansible-doc -l scw.day2
`

// Main runs the program and returns its exit code. Ansible calls it with one argument: a file of options.
func Main(ctx context.Context, args []string, getenv func(string) string, stdout, stderr io.Writer) int {
	if len(args) == 2 && !strings.HasPrefix(args[1], "-") {
		return day2.Serve(ctx, args[0], args[1], getenv, stdout, stderr)
	}

	mode, dir, err := parse(args[1:])
	if err != nil {
		fmt.Fprintf(stderr, "scw-day2: %v\n\n%s", err, help)
		return 2
	}

	answer, err := run(mode, dir)
	if err == nil {
		_, err = io.WriteString(stdout, answer)
	}
	if err != nil {
		fmt.Fprintln(stderr, "scw-day2:", err)
		return 1
	}
	return 0
}

// parse returns the one flag that was given, and its value.
func parse(args []string) (mode, dir string, err error) {
	flags := pflag.NewFlagSet("scw-day2", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&dir, "install", "", "")
	flags.StringVar(&dir, "package", "", "")
	flags.Bool("list", false, "")
	flags.Bool("version", false, "")
	flags.BoolP("help", "h", false, "")
	if err := flags.Parse(args); err != nil {
		return "", "", err
	}
	if flags.NFlag() != 1 || flags.NArg() != 0 {
		return "", "", errors.New("give exactly one of these")
	}

	flags.Visit(func(flag *pflag.Flag) { mode = flag.Name })
	if (mode == "install" || mode == "package") && (dir == "" || strings.HasPrefix(dir, "-")) {
		return "", "", fmt.Errorf("--%s needs a directory", mode)
	}
	return mode, dir, nil
}

func run(mode, dir string) (string, error) {
	switch mode {
	case "install":
		return install(dir)
	case "package":
		return writePackage(dir)
	case "list":
		var names strings.Builder
		for _, module := range packaging.Describe() {
			names.WriteString(module.Name + "\n")
		}
		return names.String(), nil
	case "version":
		return "scw-day2 " + version.String() + "\n", nil
	}
	return help, nil
}

const installed = `Installed %d modules in %s
Ansible finds them if that is under ~/.ansible/collections, a collections/ beside the playbook, or ANSIBLE_COLLECTIONS_PATH.
`

func install(dir string) (string, error) {
	programs, err := packaging.ThisProgram()
	if err != nil {
		return "", err
	}

	root, err := packaging.Install(programs, dir)
	return fmt.Sprintf(installed, len(packaging.Describe()), root), err
}

func writePackage(dir string) (string, error) {
	programs, err := packaging.ThisProgram()
	if err != nil {
		return "", err
	}

	path, err := packaging.Package(programs, dir)
	return path + "\n", err
}
