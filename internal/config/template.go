package config

import (
	"cmp"
	"errors"
	"strings"

	"scw-inventory/internal/text"
)

// envLookup matches {{ lookup('env', 'NAME') }}, with or without | default(LITERAL) or | default(LITERAL, true).
var envLookup = text.Pattern(`\{\{\s*` +
	`lookup\s*\(\s*['"](?:ansible\.builtin\.)?env['"]\s*,\s*['"](?P<variable>\w+)['"]\s*\)\s*` +
	`(?:\|\s*(?:default|d)\s*\(\s*` +
	`(?P<default>'[^'\\]*'|"[^"\\]*"|-?\d+(?:\.\d+)?|true|True|false|False)` +
	`\s*(?:,\s*(?:boolean\s*=\s*)?(?:true|True|false|False)\s*)?\)\s*)?` +
	`\}\}`)

// Both errors follow a key's name in a message.
var errOtherTemplate = errors.New(`holds a template that nothing would evaluate; only "{{ lookup('env', 'NAME') }}" ` +
	`is filled in, with or without | default('text'). To keep the braces as text, write !unsafe before the value`)

type unsetVariableError struct{ variable string }

func (e unsetVariableError) Error() string {
	return "is read from " + e.variable + ", which is not set; set it, or add | default('text') after the lookup"
}

// fillLookups replaces each lookup of the environment by the variable's value, or else by its default.
// With neither it fails, because an empty `tags` would select every machine.
func fillLookups(value string, getenv func(string) string) (string, error) {
	if strings.Contains(envLookup().ReplaceAllString(value, " "), "{{") {
		return "", errOtherTemplate
	}

	var err error
	filled := envLookup().ReplaceAllStringFunc(value, func(lookup string) string {
		match := envLookup().FindStringSubmatch(lookup)
		variable := match[envLookup().SubexpIndex("variable")]
		fallback := match[envLookup().SubexpIndex("default")]

		found := strings.TrimSpace(getenv(variable))
		if found == "" && fallback == "" {
			err = unsetVariableError{variable: variable}
		}
		return cmp.Or(found, unquote(fallback))
	})
	return filled, err
}

func unquote(literal string) string {
	if strings.HasPrefix(literal, `'`) || strings.HasPrefix(literal, `"`) {
		return literal[1 : len(literal)-1]
	}
	return literal
}
