package config

import "slices"

// KeyDoc describes a key in the terms of an ansible-doc page.
type KeyDoc struct {
	Name       string
	Help       string // one sentence, with no full stop
	Type       string // str, bool, int, list, dict, or raw for a key that takes several
	Elements   string // the type of a list's items
	Choices    []string
	Default    string // as YAML, or "" for none
	Credential bool   // it may be a !vault value, or any lookup
	Subkeys    []KeyDoc
}

// Keys describes every key of a config, in the manual's order.
func Keys() []KeyDoc {
	docs := describe(Default().keys())
	for i := range docs {
		docs[i].Credential = slices.Contains(credentialKeys(), docs[i].Name)
	}
	return docs
}

func describe(settings []setting) []KeyDoc {
	var docs []KeyDoc
	for _, s := range settings {
		// The first alternative of a schema is the usual way to write the value.
		usual := s.value.schema
		for usual.AnyOf != nil {
			usual = usual.AnyOf[0]
		}

		doc := KeyDoc{
			Name:    s.name,
			Help:    s.help,
			Type:    ansibleType(usual),
			Choices: usual.Enum,
			Default: s.value.defaultValue,
			Subkeys: describe(s.value.subkeys),
		}
		switch {
		case s.value.schema.isList() && s.value.schema.itemsAreLike(usual):
			doc.Elements = doc.Type
			doc.Type = "list"
		case doc.Subkeys != nil && doc.Type != "dict":
			doc.Type = "raw"
		}
		docs = append(docs, doc)
	}
	return docs
}

func ansibleType(s *schema) string {
	if s.Type == nil {
		return "str"
	}

	switch s.Type[0] {
	case "string":
		return "str"
	case "boolean":
		return "bool"
	case "integer":
		return "int"
	case "object":
		return "dict"
	}
	return "raw"
}
