package doctor

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"scw-inventory/internal/version"
)

// collectionCopy is the collection as it is installed in one of Ansible's directories.
type collectionCopy struct {
	dir       string // what --install takes
	version   string
	platforms []string // nil when the copy does not say
}

// checkCollection names each copy that Ansible would use and that is not this program's own.
func checkCollection(r *Report, settings ansibleSettings) {
	// A playbook takes the copy beside it. All else takes the first copy in the path.
	installed := copiesIn(settings.collectionDirs())
	beside := copiesIn([]string{"collections"})
	inUse := slices.Concat(installed[:min(1, len(installed))], beside)

	for _, found := range slices.CompactFunc(inUse, isSameCopy) {
		if difference := found.differenceFrom(version.String(), version.Platform); difference != "" {
			r.add(caution, "collection", "scw.day2 in "+found.dir+" "+difference+
				"\ninstall the same release of both, or run: scw-day2 --install "+found.dir)
		}
	}
}

// differenceFrom returns "" for a copy that has this version and serves this platform.
func (c collectionCopy) differenceFrom(ownVersion, ownPlatform string) string {
	var differences []string
	// Go records a tag as v1.0.0, and a release is stamped 1.0.0.
	if strings.TrimPrefix(c.version, "v") != strings.TrimPrefix(ownVersion, "v") {
		differences = append(differences, "is version "+c.version+", and this program is "+ownVersion)
	}
	if c.platforms != nil && !slices.Contains(c.platforms, ownPlatform) {
		differences = append(differences, "is for "+strings.Join(c.platforms, ", ")+", and not for "+ownPlatform)
	}
	return strings.Join(differences, "\nthat copy ")
}

func isSameCopy(a, b collectionCopy) bool {
	first, _ := os.Stat(a.dir)
	second, _ := os.Stat(b.dir)
	return os.SameFile(first, second)
}

func copiesIn(dirs []string) []collectionCopy {
	var copies []collectionCopy
	for _, dir := range dirs {
		if filepath.Base(dir) == "ansible_collections" { // Ansible takes both spellings
			dir = filepath.Dir(filepath.Clean(dir))
		}

		found := collectionCopy{dir: dir}
		if _, err := os.Stat(found.path(".")); err == nil {
			found.readBuild()
			copies = append(copies, found)
		}
	}
	return copies
}

func (c collectionCopy) path(name string) string {
	return filepath.Join(c.dir, "ansible_collections/scw/day2", name)
}

// readBuild reads what any release recorded. The first had only a manifest, and the second had one platform.
func (c *collectionCopy) readBuild() {
	var recorded struct {
		Manifest struct {
			Version string `json:"version"`
		} `json:"collection_info"`
		Version   string   `json:"version"`
		Platform  string   `json:"platform"`
		Platforms []string `json:"platforms"`
	}
	for _, name := range []string{"MANIFEST.json", "meta/build.json"} {
		// A file that cannot be read leaves the version unknown, which is reported.
		source, _ := os.ReadFile(c.path(name))
		_ = json.Unmarshal(source, &recorded)
	}

	c.version = cmp.Or(recorded.Version, recorded.Manifest.Version, "unknown")
	c.platforms = recorded.Platforms
	if recorded.Platform != "" {
		c.platforms = []string{recorded.Platform}
	}
}
