// scw-inventory is an Ansible inventory of a Scaleway account.
package main

import (
	"context"
	"os"

	"scw-inventory/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), cli.Process{Args: os.Args, Getenv: os.Getenv, Stdout: os.Stdout, Stderr: os.Stderr}))
}
