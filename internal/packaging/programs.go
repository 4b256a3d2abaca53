package packaging

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"scw-inventory/internal/text"
	"scw-inventory/internal/version"
)

// Programs are the two executables that go into a collection.
type Programs struct {
	Day2      string // a path
	Inventory string // a path, or "" for a collection whose inventory plugin cannot run
	Version   string // as both print it
	Platform  string // such as linux-amd64
}

// ThisProgram returns the running scw-day2, with no scw-inventory yet.
func ThisProgram() (Programs, error) {
	self, err := os.Executable()
	return Programs{Day2: self, Version: version.String(), Platform: runtime.GOOS + "-" + runtime.GOARCH}, err
}

// FindInventory returns the scw-inventory that is beside scw-day2, else the one on PATH. It must be of the same version.
func (p Programs) FindInventory(ctx context.Context) (string, error) {
	path, err := exec.LookPath(filepath.Join(filepath.Dir(p.Day2), "scw-inventory"))
	if err != nil {
		path, err = exec.LookPath("scw-inventory")
	}
	if err != nil {
		return "", errors.New("scw-inventory is neither beside scw-day2 nor on PATH; " + p.advice())
	}

	said, err := exec.CommandContext(ctx, path, "--version").Output()
	if err != nil {
		return "", fmt.Errorf("%s does not run on this platform, %s (%w); %s", path, p.Platform, err, p.advice())
	}
	found := strings.TrimPrefix(strings.TrimSpace(string(said)), "scw-inventory ")
	if found != p.Version {
		return "", fmt.Errorf("%s is of another version, %s; %s", path, text.Quote(found), p.advice())
	}
	return path, nil
}

func (p Programs) advice() string {
	return "install scw-inventory " + p.Version + " beside scw-day2"
}

var releaseNumber = regexp.MustCompile(`\d+\.\d+\.\d+`)

// CollectionVersion is the plain x.y.z that Ansible requires.
func (p Programs) CollectionVersion() string {
	if release := releaseNumber.FindString(p.Version); release != "" {
		return release
	}
	return "0.0.0"
}
