// Package config finds, reads and checks what the user asked for.
package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/address"
	"scw-inventory/internal/constructed"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
)

// Config is a checked config, with its defaults filled in.
type Config struct {
	Path     string // "" when there is no file
	Warnings []string

	Scope          providers.Scope
	Rules          inventory.Rules
	AllowPartial   bool
	SnapshotIgnore []string

	Cache        bool
	CacheTimeout time.Duration
	CacheDir     string // "" for the user's cache directory

	CallTimeout time.Duration
	Timeout     time.Duration
	Retries     int
	Concurrency int

	credentials credentials
}

// Default is the config of a run that has no file.
func Default() *Config {
	_, axes := groups.Axes()
	return &Config{
		Scope: providers.Scope{Products: []models.Product{models.Instance, models.ElasticMetal, models.AppleSilicon}, PrivateNetworks: true},
		Rules: inventory.Rules{
			Address:     address.Rules{Priority: address.DefaultPriority()},
			Hostnames:   []hostname.Source{{Field: "name"}, {Field: "id"}},
			Groups:      groups.Rules{Axes: axes, Sanitize: true},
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

// Error is all the mistakes of one config file.
type Error struct {
	Path     string
	mistakes []mistake
}

type mistake struct {
	line int // 0 for the whole file
	text string
}

func fileError(path, format string, args ...any) *Error {
	return &Error{path, []mistake{{0, fmt.Sprintf(format, args...)}}}
}

// Error has one mistake on each line, in the order of the file.
func (e *Error) Error() string {
	const mostShown = 100
	sorted := slices.SortedStableFunc(slices.Values(e.mistakes), func(a, b mistake) int { return cmp.Compare(a.line, b.line) })
	var lines []string
	for _, m := range sorted[:min(len(sorted), mostShown)] {
		lines = append(lines, origin(e.Path, m.line)+": "+m.text)
	}
	if len(sorted) > mostShown {
		lines = append(lines, fmt.Sprintf("%s: and %d more mistakes", e.Path, len(sorted)-mostShown))
	}
	return strings.Join(lines, "\n")
}

func origin(path string, line int) string {
	if line == 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}
