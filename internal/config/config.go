// Package config finds, reads and checks what the user asked for.
package config

import (
	"time"

	"scw-inventory/internal/address"
	"scw-inventory/internal/audit"
	"scw-inventory/internal/constructed"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/migrate"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
)

// Config is a checked config, with its defaults filled in.
type Config struct {
	Path      string // "" when there is no file
	Warnings  []string
	ForPlugin bool // the collection's inventory plugin started this run

	FromSnapshot string // a snapshot to serve in place of the account, or ""

	Scope          providers.Scope // what to read from the API
	Rules          inventory.Rules // how to make an inventory of it
	AllowPartial   bool
	SnapshotIgnore []string
	Audit          audit.Policy

	Cache        bool
	CacheTimeout time.Duration
	CacheDir     string // "" for the user's cache directory

	CallTimeout time.Duration
	Timeout     time.Duration
	Retries     int
	Concurrency int

	factsOfRules []models.Fact // those that its axes and expressions use
	credentials  credentials
	translation  *migrate.Translation // nil unless the file is another plugin's
}

// Default is the config of a run that has no file.
func Default() *Config {
	_, defaultAxes := groups.Axes()

	return &Config{
		Scope: providers.Scope{
			Products:        []models.Product{models.Instance, models.ElasticMetal, models.AppleSilicon},
			PrivateNetworks: true,
		},
		Rules: inventory.Rules{
			Address:     address.Rules{Priority: address.DefaultPriority()},
			Hostnames:   []hostname.Source{{Field: "name"}, {Field: "id"}},
			Groups:      groups.Rules{Axes: defaultAxes, Sanitize: true, Style: groups.Standard},
			Constructed: constructed.Rules{LeadingSeparator: true},
			Strict:      true,
			Origins:     map[string]string{},
		},
		CacheTimeout: time.Hour,
		CallTimeout:  scwapi.DefaultCallTimeout,
		Timeout:      2 * time.Minute,
		Retries:      scwapi.DefaultRetries,
		Concurrency:  scwapi.DefaultConcurrency,
	}
}
