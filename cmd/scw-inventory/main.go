// scw-inventory is an Ansible inventory of a Scaleway account.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"scw-inventory/internal/cli"
)

func main() {
	// A large fleet is nearly all live data, so the default of 100 would double the memory it needs.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(80)
	}
	os.Exit(cli.Run(context.Background(), cli.Process{Args: os.Args, Getenv: os.Getenv, Stdout: os.Stdout, Stderr: os.Stderr}))
}
