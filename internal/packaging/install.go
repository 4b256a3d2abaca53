// Package packaging builds the Ansible collection scw.day2.
package packaging

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"scw-inventory/collection"
	"scw-inventory/internal/day2"
	"scw-inventory/internal/version"
)

const actionPlugin = `from ..plugin_utils.action import ControllerAction


class ActionModule(ControllerAction):
    module_name = %q
`

// Install builds the collection beside its place and then moves it in, so an old one stays whole until then.
func Install(dir string) (string, error) {
	namespace := filepath.Join(dir, "ansible_collections", "scw")
	final := filepath.Join(namespace, "day2")
	if entries, _ := os.ReadDir(final); len(entries) > 0 {
		if _, err := os.Stat(filepath.Join(final, "bin", "scw-day2")); errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%s holds something that this program did not install; move it away first", final)
		}
	}
	if err := os.MkdirAll(namespace, 0o755); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(namespace, ".day2")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	built := filepath.Join(staging, "day2")
	if err := writeCollection(built); err != nil {
		return "", err
	}
	if err := os.Rename(final, filepath.Join(staging, "old")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if err := os.Rename(built, final); err != nil {
		return "", err
	}
	return fmt.Sprintf("Installed %d modules in %s\nAnsible finds them if that is under ~/.ansible/collections, a collections/ beside the playbook, or ANSIBLE_COLLECTIONS_PATH.\n",
		len(day2.Describe()), final), nil
}

func writeCollection(root string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	action, err := collection.Files.ReadFile("plugins/plugin_utils/action.py")
	if err != nil {
		return err
	}
	var names []string
	for _, module := range day2.Describe() {
		names = append(names, module.Name)
	}
	files := map[string][]byte{
		"bin/scw-day2":                   program,
		"plugins/plugin_utils/action.py": action,
		"MANIFEST.json":                  fmt.Appendf(nil, manifest, collectionVersion()),
		"meta/runtime.yml":               fmt.Appendf(nil, runtime, strings.Join(names, "\n    - ")),
	}
	for _, m := range day2.Describe() {
		files["plugins/action/"+m.Name+".py"] = fmt.Appendf(nil, actionPlugin, m.Name)
		if files["plugins/modules/"+m.Name+".yml"], err = modulePage(m); err != nil {
			return err
		}
	}
	for name, content := range files {
		path, mode := filepath.Join(root, name), fs.FileMode(0o644)
		if strings.HasPrefix(name, "bin/") {
			mode = 0o755
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, mode)); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := os.Symlink("../../bin/scw-day2", filepath.Join(root, "plugins", "modules", name)); err != nil {
			return err
		}
	}
	return nil
}

const manifest = `{"collection_info": {"namespace": "scw", "name": "day2", "version": %q, "dependencies": {}}, "format": 1}
`

const runtime = `requires_ansible: ">=2.14"
action_groups:
  all:
    - %s
`

// collectionVersion is a plain x.y.z, which Ansible requires.
func collectionVersion() string {
	if release := regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(version.String()); release != "" {
		return release
	}
	return "0.0.0"
}
