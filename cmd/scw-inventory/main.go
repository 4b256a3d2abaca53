// scw-inventory is an Ansible inventory of a Scaleway account. It links none of the code that writes.
package main

import (
	"os"

	"scw-inventory/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
