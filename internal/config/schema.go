package config

import (
	"encoding/json"
	"slices"
)

// schema is the part of JSON Schema that describes a config.
type schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Examples    []string           `json:"examples,omitempty"`
	Minimum     *int               `json:"minimum,omitempty"`
	Maximum     *int               `json:"maximum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	AllowOthers *bool              `json:"additionalProperties,omitempty"`
	Patterns    map[string]*schema `json:"patternProperties,omitempty"`
}

// Schema returns the config's JSON Schema, made from the keys that the reader uses.
func Schema() ([]byte, error) {
	root := section(Default().keys()).schema.optional("")
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", "scw-inventory config"
	encoded, err := json.MarshalIndent(root, "", "  ")
	return append(encoded, '\n'), err
}

// A number is text too: `tags: 2024`.
func textSchema() *schema { return &schema{Type: []string{"string", "number"}} }

func suggesting(examples []string) *schema {
	return &schema{Type: []string{"string"}, Examples: examples}
}

func booleanSchema() *schema {
	return &schema{AnyOf: []*schema{{Type: []string{"boolean"}}, {Enum: []string{"yes", "no", "on", "off"}}}}
}

func (s *schema) orList() *schema {
	return &schema{AnyOf: []*schema{s, {Type: []string{"array"}, Items: s}}}
}

// optional adds a description, and allows a key with no value.
func (s *schema) optional(description string) *schema {
	described := *s
	switch null := (&schema{Type: []string{"null"}}); {
	case s.Type != nil:
		described.Type = slices.Concat(s.Type, null.Type)
	case s.AnyOf != nil:
		described.AnyOf = slices.Concat(s.AnyOf, []*schema{null})
	default:
		described = schema{AnyOf: []*schema{s, null}}
	}
	described.Description = description
	return &described
}
