package packaging

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Package writes, in dir, the tarball that ansible-galaxy installs, and returns its path.
// The same programs give the same bytes.
func Package(programs Programs, dir string) (string, error) {
	files, err := build(programs)
	if err != nil {
		return "", err
	}

	path := filepath.Join(dir, "scw-day2-"+programs.CollectionVersion()+".tar.gz")
	return path, files.saveTarball(path)
}

func (c contents) saveTarball(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), directoryMode); err != nil {
		return err
	}
	out, err := renameio.NewPendingFile(path, renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer func() { _ = out.Cleanup() }()

	if err := c.writeTarball(out); err != nil {
		return err
	}
	return out.CloseAtomicallyReplace()
}

func (c contents) writeTarball(out io.Writer) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)

	for _, dir := range c.directories() {
		header := &tar.Header{Typeflag: tar.TypeDir, Name: dir + "/", Mode: int64(directoryMode)}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
	}

	// ansible-galaxy reads the files in the order of FILES.json. In any other, it would unzip all again for each.
	for _, name := range c.paths() {
		header := &tar.Header{Name: name, Mode: int64(fileMode(name)), Size: int64(len(c[name]))}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(c[name]); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}
