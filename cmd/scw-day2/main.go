// scw-day2 holds the Ansible modules that act on what scw-inventory finds.
package main

import (
	"context"
	"os"

	"scw-inventory/internal/day2/command"
)

func main() {
	os.Exit(command.Main(context.Background(), os.Args, os.Getenv, os.Stdout, os.Stderr))
}
