package config

import (
	"os"
	"path/filepath"
)

// PathVariable names the config when the command line does not.
const PathVariable = "SCW_INVENTORY_CONFIG"

// FileName is what a config is called when nothing names it.
const FileName = "scw-inventory.yml"

// Find returns the config in the first of these directories that has one, or "".
func Find(dirs ...string) (string, error) {
	for _, dir := range dirs {
		var found []string
		for _, name := range []string{FileName, "scw-inventory.yaml"} {
			candidate := filepath.Join(dir, name)
			// A link that leads nowhere counts: passing over it would widen the fleet.
			if _, err := os.Lstat(candidate); err == nil {
				found = append(found, candidate)
			}
		}

		if len(found) == 0 {
			continue
		}
		if len(found) > 1 {
			return "", fileError(found[0], "%s is there too; remove one, or name one in %s", found[1], PathVariable)
		}
		// Obeying a file that anyone could have put there could send the secret key elsewhere.
		if MayBeWorldWritable(dir) {
			return "", fileError(found[0], "anyone can write to its directory, so it is not trusted; "+
				"name it in %s or with --config, or run: chmod o-w %s", PathVariable, dir)
		}
		return found[0], nil
	}
	return "", nil
}

// MayBeWorldWritable is true unless dir can be seen to be closed to other users.
func MayBeWorldWritable(dir string) bool {
	info, err := os.Stat(dir)
	return err != nil || info.Mode().Perm()&0o002 != 0
}
