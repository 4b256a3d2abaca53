// Packcollection writes a release's collection, which holds scw-day2 for every platform.
// DIR is GoReleaser's dist: the builds are taken from there, and the tarball goes there.
//
//	packcollection VERSION DIR
package main

import (
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"scw-inventory/internal/packaging"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: packcollection VERSION DIR")
		os.Exit(2)
	}
	if err := pack(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "packcollection:", err)
		os.Exit(1)
	}
}

func pack(version, dir string) error {
	builds, _ := fs.Glob(os.DirFS(dir), "*/scw-day2") // only a bad pattern is an error
	if len(builds) == 0 {
		return fmt.Errorf("%s holds no build of scw-day2", dir)
	}

	programs := packaging.Programs{Version: version, Paths: map[string]string{}}
	for _, build := range builds {
		path := filepath.Join(dir, build)
		platform, err := platformOf(path)
		if err != nil {
			return err
		}
		programs.Paths[platform] = path
	}

	_, err := packaging.Package(programs, dir)
	return err
}

func platformOf(program string) (string, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return "", err
	}

	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	return settings["GOOS"] + "-" + settings["GOARCH"], nil
}
