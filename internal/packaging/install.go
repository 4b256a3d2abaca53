package packaging

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Install writes the collection under dir/ansible_collections, and returns where it is.
// It is built beside its place and then moved in, so an old one stays whole until then.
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

func checkReplaceable(dir string) error {
	entries, _ := os.ReadDir(dir)
	_, err := os.Stat(filepath.Join(dir, "bin", "scw-day2"))
	if len(entries) > 0 && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds something that this program did not install; move it away first", dir)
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
