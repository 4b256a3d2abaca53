package day2

import "scw-inventory/internal/catalog"

// This file is what a module's page asks of the code that reads options.

// OptionsOf returns every option that a task may give the module.
func OptionsOf(module catalog.Module) []catalog.Option { return optionsOf(module) }

// AnsibleType is Ansible's name for the type of the option, or of its items.
func AnsibleType(option catalog.Option) string { return scalarTypes[option.Type].ansible }

// EmptySpelling is how a task clears the option, or "" if no task can.
func EmptySpelling(option catalog.Option) string { return emptySpelling(option) }
