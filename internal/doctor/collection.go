package doctor

import (
	"cmp"
	"os"
	"path/filepath"

	"scw-inventory/internal/config"
	"scw-inventory/internal/text"
)

// checkPlugin finds what would keep Ansible from handing a config to the collection's plugin.
func checkPlugin(r *Report, settings ansibleSettings, file configFile) {
	switch extension := filepath.Ext(file.path); {
	case file.isScript && file.isExecutable():
		r.add(caution, "plugin", "Ansible runs this file as a script before it tries the plugin that the file names"+
			"\nto use the plugin, run: chmod -x "+file.path)
	case extension != ".yml" && extension != ".yaml":
		r.add(caution, "plugin", "the plugin only reads a file whose name ends in .yml or .yaml; rename "+file.path)
	case settings.hasInventoryPlugin():
		r.add(good, "plugin", "the collection scw.day2 is installed")
	default:
		dirs := settings.collectionDirs()
		r.add(caution, "plugin", config.CollectionPlugin+" is not in "+text.Or(dirs)+
			"\nto install it, run: scw-day2 --install "+dirs[0])
	}
}

var collectionsPath = ansibleOption{section: "defaults", name: "collections_path", variable: "ANSIBLE_COLLECTIONS_PATH"}

// collectionDirs is where Ansible looks for collections, leaving aside Python's own directories.
func (s ansibleSettings) collectionDirs() []string {
	if dirs := s.paths(collectionsPath, ":"); dirs != nil {
		return dirs
	}
	ansibleHome := s.expandPath(cmp.Or(s.getenv("ANSIBLE_HOME"), "~/.ansible"))
	return []string{filepath.Join(ansibleHome, "collections"), "/usr/share/ansible/collections"}
}

// hasInventoryPlugin tells whether the copy that Ansible finds first is of a release that has the inventory plugin.
func (s ansibleSettings) hasInventoryPlugin() bool {
	copies := copiesIn(s.collectionDirs())
	if len(copies) == 0 {
		return false
	}

	_, err := os.Stat(copies[0].path("plugins/inventory/inventory.py"))
	return err == nil
}

// HasInventoryPlugin tells whether Ansible would find the plugin under an ansible.cfg that names no directory for it.
func HasInventoryPlugin(getenv func(string) string) bool {
	return ansibleSettings{getenv: getenv}.hasInventoryPlugin()
}
