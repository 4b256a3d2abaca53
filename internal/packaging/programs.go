package packaging

import (
	"cmp"
	"os"
	"regexp"

	"scw-inventory/internal/version"
)

// programPrefix and a platform make the path of a program in the collection.
// ansible-test takes every file under a top-level bin/ for Python, and crashes on a program there.
const programPrefix = "plugins/plugin_utils/scw-day2-"

// Programs are the builds of scw-day2 that go into a collection.
type Programs struct {
	Version string            // as every build prints it
	Paths   map[string]string // by platform, such as linux-amd64
}

// ThisProgram returns the running scw-day2.
func ThisProgram() (Programs, error) {
	self, err := os.Executable()
	return Programs{Version: version.String(), Paths: map[string]string{version.Platform: self}}, err
}

// CollectionVersion is the semantic version that Ansible requires: x.y.z, and the suffix of a prerelease.
func (p Programs) CollectionVersion() string {
	semantic := regexp.MustCompile(`\d+\.\d+\.\d+(-[\dA-Za-z-]+(\.[\dA-Za-z-]+)*)?`)
	return cmp.Or(semantic.FindString(p.Version), "0.0.0")
}
