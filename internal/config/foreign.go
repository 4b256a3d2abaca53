package config

import (
	"scw-inventory/internal/migrate"
	"scw-inventory/internal/models"
)

// This file says where another plugin's config gives other hosts than that plugin did.
// For a config of our own, each method returns nothing.

// UnlistedZones returns the zones that the old plugin read and this config does not.
func (c *Config) UnlistedZones() []string {
	if c.translation == nil {
		return nil
	}
	return c.translation.UnlistedZones
}

// MachineWarnings takes every machine that was fetched, those of UnlistedZones included.
func (c *Config) MachineWarnings(machines []*models.Machine) []string {
	if c.translation == nil {
		return nil
	}
	return c.withPositions(c.translation.MachineWarnings(machines))
}

// AccountWarnings says if the old plugin took another key or project. It reads Scaleway's config file.
func (c *Config) AccountWarnings(getenv func(string) string) []string {
	if c.translation == nil {
		return nil
	}

	accounts, err := c.Accounts()
	if err != nil {
		return nil // a run that needs the account says so itself
	}
	return c.withPositions(c.translation.AccountWarnings(accounts[0], c.Scope.Projects, getenv))
}

func (c *Config) withPositions(warnings []migrate.Warning) []string {
	var messages []string
	for _, warning := range warnings {
		messages = append(messages, position(c.Path, warning.Line)+": "+warning.Text)
	}
	return messages
}
