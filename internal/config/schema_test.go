package config

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
)

func TestSchemaAgreesWithTheReader(t *testing.T) {
	printed, err := Schema()
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(printed))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("config.json", document) != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("config.json")
	for source, valid := range map[string]bool{
		"": true, "tags:": true, "tags: 2024": true, "zones: [par1]": true, "bastion: yes": true, "timeout: 1m": true, "group_by: []": true,
		"compose: {a: 1, b: scaleway_id}": true, "keyed_groups: [{key: scaleway_id, separator: ''}]": true, "on_collision: {groups: merge}": true,
		"zone: par1": false, "products: [lambda]": false, "retries: -1": false, "exclude: {name: a}": false, "compose: {a: [1]}": false,
		"keyed_groups: [{key: scaleway_id, seperator: ''}]": false, "on_collision: {groups: suffix}": false, "bastion: perhaps": false,
	} {
		var instance any
		if err := yaml.Unmarshal([]byte(source), &instance); err != nil {
			t.Fatal(err)
		}
		_, err := Parse("c.yml", []byte(source), getenv)
		if bySchema := schema.Validate(instance); (err == nil) != valid || (bySchema == nil) != valid {
			t.Errorf("%q: the reader says %v, and the schema %v", source, err, bySchema)
		}
	}
}

func TestReferencePageHasEveryKey(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	var documented, known []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z_.]+)` \\|").FindAllSubmatch(page, -1) {
		documented = append(documented, string(row[1]))
	}
	for _, k := range Keys() {
		if k.Type != "dict" || k.Subkeys == nil {
			known = append(known, k.Name)
		}
		for _, subkey := range k.Subkeys {
			if k.Type != "list" {
				known = append(known, k.Name+"."+subkey.Name)
			}
		}
	}
	slices.Sort(documented)
	slices.Sort(known)
	if diff := cmp.Diff(known, documented); diff != "" {
		t.Error(diff)
	}
}
