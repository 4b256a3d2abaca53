// Licenses copies the licence texts of Go, and of every module that the programs link, to collection/licenses.
// A release runs it from the repository's root before it builds, so scw-day2 embeds the texts.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

func main() {
	if err := gather("collection/licenses", "./cmd/..."); err != nil {
		fmt.Fprintln(os.Stderr, "licenses:", err)
		os.Exit(1)
	}
}

func gather(target, packages string) error {
	sources, err := linkedSources(packages)
	if err != nil {
		return err
	}
	if err := removeDirectories(target); err != nil {
		return err
	}

	for path, dir := range sources {
		if err := copyTexts(filepath.Join(target, path), dir); err != nil {
			return err
		}
	}
	return nil
}

// linkedSources maps the path of each module that the packages link, and "go", to the directory of its source.
func linkedSources(packages string) (map[string]string, error) {
	const format = `{{if .Standard}}go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`

	sources := map[string]string{}
	for _, system := range []string{"linux", "darwin"} {
		list := exec.Command("go", "list", "-deps", "-f", format, packages)
		list.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system)
		list.Stderr = os.Stderr
		listed, err := list.Output()
		if err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}

		for line := range strings.Lines(string(listed)) {
			path, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
			sources[path] = dir
		}
	}
	return sources, nil
}

// removeDirectories takes away what an earlier run copied, and keeps the README.
func removeDirectories(target string) error {
	entries, err := os.ReadDir(target)
	for _, entry := range entries {
		if entry.IsDir() {
			err = errors.Join(err, os.RemoveAll(filepath.Join(target, entry.Name())))
		}
	}
	return err
}

var textName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_]\w+)?(\.txt|\.md)?$`)

func copyTexts(target, source string) error {
	entries, err := os.ReadDir(source)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(target, 0o755); err != nil {
		return err
	}

	copied := 0
	for _, entry := range entries {
		if !textName.MatchString(entry.Name()) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(source, entry.Name()))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(target, entry.Name()), text, 0o644); err != nil {
			return err
		}
		copied++
	}

	if copied == 0 {
		return fmt.Errorf("%s has no licence text, and a release must carry that text", source)
	}
	return nil
}
