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

// Serve runs the module that a file of Ansible's arguments names, prints its result and returns the exit code.
func Serve(ctx context.Context, program, optionsFile string, getenv func(string) string, stdout, stderr io.Writer) int {
	arguments, err := readArguments(optionsFile)
	if err != nil {
		fmt.Fprintf(stderr, "scw-day2: %s is not a file of module options in JSON; see --help\n", optionsFile)
		return 2
	}

	result, failed := answer(ctx, program, arguments, getenv)
	_, err = stdout.Write(append(value.Layout{}.Append(nil, result), '\n'))
	if err != nil || failed {
		return 1
	}
	return 0
}

func answer(ctx context.Context, program string, arguments value.Map, getenv func(string) string) (value.Map, bool) {
	wanted := arguments.Text("_ansible_collection_version")
	if wanted != "" && wanted != version.String() {
		message := fmt.Sprintf("this copy of scw.day2 needs scw-day2 version %s, but %s is %s; install the collection "+
			"again, with ansible-galaxy collection install --force or with scw-day2 --install", wanted, program, version.String())
		return value.Map{{Key: "failed", Value: value.Bool(true)}, {Key: "msg", Value: value.String(message)}}, true
	}

	name := cmp.Or(arguments.Text("_ansible_module_name"), filepath.Base(program))
	name = name[strings.LastIndexByte(name, '.')+1:]
	return runTask(ctx, name, arguments, getenv, nil)
}

func readArguments(path string) (value.Map, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}

	var arguments value.Map
	err = json.Unmarshal(source, &arguments)
	return arguments, err
}
