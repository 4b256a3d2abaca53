package packaging

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Install writes the collection under dir/ansible_collections, and returns where it is.
// The new copy is built beside its place and then moved in, so an older copy stays whole until then.
func Install(programs Programs, dir string) (string, error) {
	namespace := filepath.Join(dir, "ansible_collections", "scw")
	final := filepath.Join(namespace, "day2")
	if err := checkReplaceable(final); err != nil {
		return "", err
	}
	files, err := build(programs)
	if err != nil {
		return "", err
	}

	if err := os.MkdirAll(namespace, directoryMode); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(namespace, ".day2")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)

	built := filepath.Join(staging, "day2")
	if err := files.writeDirectory(built); err != nil {
		return "", err
	}

	err = os.Rename(final, filepath.Join(staging, "old"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return final, os.Rename(built, final)
}

// checkReplaceable refuses a directory that holds something other than a copy of the collection.
func checkReplaceable(dir string) error {
	root := os.DirFS(dir)
	holds := func(pattern string) bool {
		found, _ := fs.Glob(root, pattern) // only a bad pattern is an error
		return len(found) > 0
	}

	const olderProgram = "bin/scw-day2"
	if holds("*") && !holds(programPrefix+"*") && !holds(olderProgram) {
		return fmt.Errorf("%s holds something that this program did not install; move it away first", dir)
	}
	if holds(".git") {
		return fmt.Errorf("%s is a git repository, whose history would be lost; move it away first", dir)
	}
	return nil
}

func (c contents) writeDirectory(root string) error {
	for _, dir := range c.directories() {
		if err := os.MkdirAll(filepath.Join(root, dir), directoryMode); err != nil {
			return err
		}
	}
	for name, content := range c {
		if err := os.WriteFile(filepath.Join(root, name), content, fileMode(name)); err != nil {
			return err
		}
	}
	return nil
}
