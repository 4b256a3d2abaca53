// scw-day2 holds the Ansible modules that act on what scw-inventory finds.
//
// Under the name scw-inventory it is that command, so the collection needs only one program for each platform.
package main

import (
	"context"
	"os"
	"path/filepath"

	"scw-inventory/internal/cli"
	"scw-inventory/internal/day2/command"
)

func main() {
	if filepath.Base(os.Args[0]) == "scw-inventory" {
		os.Exit(cli.Main())
	}
	os.Exit(command.Main(context.Background(), os.Args, os.Getenv, os.Stdout, os.Stderr))
}
