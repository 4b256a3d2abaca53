package config

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// schema is the part of JSON Schema that describes a config.
type schema struct {
	Dialect     string             `json:"$schema,omitzero"`
	Title       string             `json:"title,omitzero"`
	Description string             `json:"description,omitzero"`
	Type        []string           `json:"type,omitzero"`
	Enum        []string           `json:"enum,omitzero"`
	Examples    []string           `json:"examples,omitzero"`
	Pattern     string             `json:"pattern,omitzero"`
	Minimum     *int               `json:"minimum,omitzero"`
	Maximum     *int               `json:"maximum,omitzero"`
	Items       *schema            `json:"items,omitzero"`
	AnyOf       []*schema          `json:"anyOf,omitzero"`
	Properties  map[string]*schema `json:"properties,omitzero"`
	Required    []string           `json:"required,omitzero"`
	AllowOthers *bool              `json:"additionalProperties,omitzero"`
	Patterns    map[string]*schema `json:"patternProperties,omitzero"`
}

// Schema returns the config's JSON Schema, made from the keys that the decoder uses.
func Schema() ([]byte, error) {
	root := section(Default().keys()...).schema.optional("")
	root.Dialect = "http://json-schema.org/draft-07/schema#"
	root.Title = "scw-inventory config"

	encoded, err := json.Marshal(root, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(encoded, '\n'), err
}

// textSchema allows a number too: `tags: 2024`.
func textSchema() *schema {
	return &schema{Type: []string{"string", "number"}}
}

func suggesting(examples []string) *schema {
	return &schema{Type: []string{"string"}, Examples: examples}
}

func booleanSchema() *schema {
	return anyOf(&schema{Type: []string{"boolean"}}, &schema{Enum: []string{"yes", "no", "on", "off"}})
}

func anyOf(alternatives ...*schema) *schema {
	return &schema{AnyOf: alternatives}
}

func (s *schema) orList() *schema {
	return anyOf(s, &schema{Type: []string{"array"}, Items: s})
}

// orLookup also allows a lookup of the environment, where any text is not allowed already.
func (s *schema) orLookup() *schema {
	if slices.Contains(s.Type, "string") {
		return s
	}
	return anyOf(s, &schema{Type: []string{"string"}, Pattern: `\{\{\s*lookup`})
}

func (s *schema) isList() bool {
	return s.Items != nil || slices.ContainsFunc(s.AnyOf, (*schema).isList)
}

// itemsAreLike is false for a map that may also be written as a list of its keys.
func (s *schema) itemsAreLike(usual *schema) bool {
	return usual.Properties == nil || s.AnyOf[1].Items == usual
}

// optional adds a description, and allows a key with no value.
func (s *schema) optional(description string) *schema {
	null := &schema{Type: []string{"null"}}

	described := *s
	switch {
	case s.Type != nil:
		described.Type = slices.Concat(s.Type, null.Type)
	case s.AnyOf != nil:
		described.AnyOf = slices.Concat(s.AnyOf, []*schema{null})
	default:
		described = *anyOf(s, null)
	}
	described.Description = description
	return &described
}
