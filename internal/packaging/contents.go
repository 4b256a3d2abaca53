// Package packaging builds the Ansible collection scw.day2 from the files of collection/, the generated pages and
// the programs, and writes it as a directory or as a tarball.
package packaging

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/collection"
)

// contents maps the path of each file in the collection to its bytes.
type contents map[string][]byte

// ansible-lint checks a task's options by calling the main of its action plugin.
const actionPlugin = `from ..plugin_utils.action import ControllerAction


class ActionModule(ControllerAction):
    module_name = %q


def main() -> None:
    from ..plugin_utils import linting

    linting.check_options(ActionModule.module_name)
`

// buildRecord is read by plugins/plugin_utils/program.py, and by --doctor.
type buildRecord struct {
	Version           string   `json:"version"`
	CollectionVersion string   `json:"collection_version"`
	Platforms         []string `json:"platforms"`
	CredentialKeys    []string `json:"credential_keys"`
}

func build(programs Programs) (contents, error) {
	files := contents{}
	steps := []func() error{
		files.addHandWritten,
		files.addModules,
		files.addLintedOptions,
		files.addDocFragments,
		func() error { return files.addPrograms(programs) },
		func() error { return files.addManifests(programs.CollectionVersion()) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (c contents) addHandWritten() error {
	return fs.WalkDir(collection.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		c[name], err = collection.Files.ReadFile(name)
		return err
	})
}

func (c contents) addModules() error {
	group := []byte("action_groups:\n  all:\n")
	for _, module := range Describe() {
		page, err := modulePage(module)
		if err != nil {
			return err
		}
		c["plugins/modules/"+module.Name+".py"] = page
		c["plugins/action/"+module.Name+".py"] = fmt.Appendf(nil, actionPlugin, module.Name)
		group = fmt.Appendf(group, "    - %s\n", module.Name)
	}

	c["meta/runtime.yml"] = append(c["meta/runtime.yml"], group...)
	return nil
}

func (c contents) addPrograms(programs Programs) error {
	for platform, source := range programs.Paths {
		program, err := os.ReadFile(source)
		if err != nil {
			return err
		}
		c[programPrefix+platform] = program
	}

	return c.addJSON("meta/build.json", buildRecord{
		Version:           programs.Version,
		CollectionVersion: programs.CollectionVersion(),
		Platforms:         slices.Sorted(maps.Keys(programs.Paths)),
		CredentialKeys:    credentialKeys(),
	})
}

func (c contents) addJSON(name string, document any) error {
	encoded, err := json.Marshal(document, json.Deterministic(true), jsontext.WithIndent("  "))
	c[name] = append(encoded, '\n')
	return err
}

func (c contents) paths() []string {
	return slices.Sorted(maps.Keys(c))
}

// directories returns each parent before its children.
func (c contents) directories() []string {
	found := map[string]bool{}
	for name := range c {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			found[dir] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

const directoryMode fs.FileMode = 0o755

func fileMode(name string) fs.FileMode {
	if strings.HasPrefix(name, programPrefix) {
		return 0o755
	}
	return 0o644
}
