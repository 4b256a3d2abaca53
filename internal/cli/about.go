package cli

import (
	_ "embed"

	"scw-inventory/internal/config"
	"scw-inventory/internal/version"
)

//go:embed help.txt
var helpText string

func (r *run) help() error { return r.print(helpText) }

func (r *run) version() error { return r.print("scw-inventory " + version.String() + "\n") }

func (r *run) schema() error {
	schema, err := config.Schema()
	if err != nil {
		return err
	}
	return r.print(string(schema))
}
