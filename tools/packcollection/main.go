// Packcollection writes the collection's tarball for any platform, which scw-day2 --package cannot.
// A release runs it from the repository's root, once for each platform:
//
//	go run ./tools/packcollection VERSION GOOS GOARCH DIR
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"scw-inventory/internal/packaging"
)

func main() {
	if len(os.Args) != 5 {
		fmt.Fprintln(os.Stderr, "usage: packcollection VERSION GOOS GOARCH DIR")
		os.Exit(2)
	}
	if err := pack(os.Args[1], os.Args[2], os.Args[3], os.Args[4]); err != nil {
		fmt.Fprintln(os.Stderr, "packcollection:", err)
		os.Exit(1)
	}
}

// pack builds both programs itself, because GoReleaser gives no hook that waits for two builds.
func pack(version, goos, goarch, dir string) error {
	bin, err := os.MkdirTemp("", "packcollection")
	if err != nil {
		return err
	}
	defer os.RemoveAll(bin)

	ldflags := "-s -w -X scw-inventory/internal/version.stamped=" + version
	build := exec.Command("go", "build", "-trimpath", "-ldflags", ldflags, "-o", bin, "./cmd/...")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("go build: %w", err)
	}

	programs := packaging.Programs{
		Day2:      filepath.Join(bin, "scw-day2"),
		Inventory: filepath.Join(bin, "scw-inventory"),
		Version:   version,
		Platform:  goos + "-" + goarch,
	}
	name := fmt.Sprintf("scw-day2-%s-%s.tar.gz", programs.CollectionVersion(), programs.Platform)
	return packaging.Package(programs, filepath.Join(dir, name))
}
