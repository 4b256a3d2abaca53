// scw-day2 holds the Ansible modules that act on what scw-inventory finds.
package main

import (
	"context"
	"os"

	"scw-inventory/internal/day2"
)

func main() {
	os.Exit(day2.Main(context.Background(), os.Args, os.Getenv, os.Stdout, os.Stderr))
}
