package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A tie says which of the SDK's types a wire struct decodes.
type tie struct {
	sdkType string // "instance/v1.Server"
	lacks   string // the paths that the struct reads only from another of its types, with spaces between them
	beyond  string // the paths that the API sends, though the SDK does not have them
}

// otherSpelling is how the two families of API name an owner. A struct that reads both names needs only one.
var otherSpelling = map[string]string{
	"project": "project_id", "project_id": "project",
	"organization": "organization_id", "organization_id": "organization",
}

// sdkLookup returns a package of the SDK, such as "instance/v1".
type sdkLookup func(name string) *source

func (s *source) hasPath(structName, dotted string) bool {
	for name := range strings.SplitSeq(dotted, ".") {
		members := s.jsonMembers(structName)
		index := slices.IndexFunc(members, func(m member) bool { return m.jsonName == name })
		if index < 0 {
			return false
		}
		structName = elementOf(members[index].typeName)
	}
	return true
}

// covers tells whether a list has a path, or a field that holds the path.
func covers(list, dotted string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(listed string) bool {
		return strings.HasPrefix(dotted+".", listed+".")
	})
}

// wireFaults compares each wire struct with its types, and then looks for structs that have no tie.
func wireFaults(wire *wireSource, ties map[string][]tie, sdk sdkLookup) []string {
	var faults []string
	for _, name := range slices.Sorted(maps.Keys(ties)) {
		declared, exists := wire.structs[name]
		if !exists {
			faults = append(faults, name+" has a tie, but is gone")
			continue
		}
		for _, fault := range tieFaults(wire.paths(declared), ties[name], sdk) {
			faults = append(faults, name+" "+fault)
		}
	}

	for _, name := range wire.untied(func(name string) bool { return len(ties[name]) > 0 }) {
		faults = append(faults, name+" is tied to no type of the SDK; add a row to wire_ties_test.go")
	}
	return faults
}

func tieFaults(paths []string, ties []tie, sdk sdkLookup) []string {
	var faults []string
	isFound := map[string]bool{}

	for _, t := range ties {
		sdkPackage, structName, _ := strings.Cut(t.sdkType, ".")
		has := func(dotted string) bool { return sdk(sdkPackage).hasPath(structName, dotted) }

		for _, dotted := range paths {
			other := otherSpelling[dotted]
			switch {
			case has(dotted), covers(t.beyond, dotted):
				isFound[dotted] = true
			case slices.Contains(paths, other) && has(other):
				isFound[dotted] = true
			case !covers(t.lacks, dotted):
				isFound[dotted] = true // it needs no second fault
				faults = append(faults, fmt.Sprintf("reads %s, which %s lacks", dotted, t.sdkType))
			}
		}

		for dotted := range strings.FieldsSeq(t.lacks + " " + t.beyond) {
			if has(dotted) || !slices.Contains(paths, dotted) {
				faults = append(faults, fmt.Sprintf("needs no excuse for %s in %s", dotted, t.sdkType))
			}
		}
	}

	for _, dotted := range paths {
		if !isFound[dotted] {
			faults = append(faults, fmt.Sprintf("reads %s, which none of its types has", dotted))
		}
	}
	return faults
}

func pinnedSDK(t *testing.T) sdkLookup {
	directory, err := sdkDirectory()
	if err != nil {
		t.Fatal(err)
	}

	parsed := map[string]*source{}
	return func(name string) *source {
		if parsed[name] == nil {
			if parsed[name], err = parseSource(filepath.Join(directory, "api", name)); err != nil {
				t.Fatal(err)
			}
		}
		return parsed[name]
	}
}

func (w *wireSource) parse(t *testing.T, name string, content []byte) {
	file, err := parser.ParseFile(token.NewFileSet(), name, content, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	w.addFile(file)
}

// The project decodes replies into structs of its own, where a field that Scaleway renames would read as empty.
func TestEachFieldThatIsReadIsInTheSDK(t *testing.T) {
	wire := newWireSource()
	internal := os.DirFS("../../internal")

	err := fs.WalkDir(internal, ".", func(name string, _ fs.DirEntry, err error) error {
		isExempt := slices.Contains(notWire, name) || slices.Contains(notWire, path.Dir(name))
		if err != nil || isExempt || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}

		content, err := fs.ReadFile(internal, name)
		if err == nil {
			wire.parse(t, name, content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}

	for _, fault := range wireFaults(wire, wireTies, pinnedSDK(t)) {
		t.Error(fault)
	}
}

func TestWhatTheCheckOfWireStructsCatches(t *testing.T) {
	sdk := pinnedSDK(t)
	const (
		volume, snapshot = "block/v1.Volume", "block/v1.Snapshot"
		sound            = "type v struct { ID string 'json:\"id\"' }\n"
	)
	ofVolume := []tie{{sdkType: volume}}

	for name, c := range map[string]struct {
		code string // with ' for a backquote
		ties []tie
		want string
	}{
		"nothing, in a sound struct": {sound, ofVolume, ""},
		"a renamed field":            {`type v struct { S string 'json:"state,omitempty"' }`, ofVolume, "p.v reads state,"},
		"a field of a list's items": {
			`type v struct { R []*r 'json:"references"' }; type r struct { K string 'json:"kind"' }`,
			ofVolume, "reads references.kind,",
		},
		"a field of an unnamed struct": {
			`type v struct { S struct { I int 'json:"iops"' } 'json:"specs"' }`, ofVolume, "reads specs.iops,",
		},
		"an embedded field": {`type v struct { e }; type e struct { S int 'json:"state"' }`, ofVolume, "reads state,"},
		"a field that one of two types lacks": {
			`type v struct { S struct{} 'json:"specs"' }`, []tie{{sdkType: volume}, {sdkType: snapshot}}, snapshot + " lacks",
		},
		"a field that each type is excused from": {
			`type v struct { S int 'json:"state"' }`, []tie{{sdkType: volume, lacks: "state"}}, "none of its types has",
		},
		"an excuse that is not needed": {sound, []tie{{sdkType: volume, beyond: "id"}}, "needs no excuse for id"},
		"a type that the SDK lacks":    {sound, []tie{{sdkType: "block/v1.Disk"}}, "block/v1.Disk lacks"},
		"a struct with no tie":         {sound + `type w struct { N int 'json:"name"' }`, ofVolume, "p.w is tied to no"},
		"a variable with no tie": {
			sound + `func f() { var reply struct { N int 'json:"name"' } }`, ofVolume, "p.f.reply is tied to no",
		},
		"a part that is also listed alone": {
			`type v struct { e }; type e struct { N int 'json:"name"' }; var _ = list[e]`, ofVolume, "p.e is tied to no",
		},
		"a tie whose struct is gone": {"", ofVolume, "is gone"},
	} {
		t.Run(name, func(t *testing.T) {
			wire := newWireSource()
			wire.parse(t, "p.go", []byte("package p\n"+strings.ReplaceAll(c.code, "'", "`")))

			faults := wireFaults(wire, map[string][]tie{"p.v": c.ties}, sdk)
			got := strings.Join(faults, "\n")
			if len(faults) > 1 || (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
				t.Errorf("\n got: %q\nwant: %q", got, c.want)
			}
		})
	}
}
