package snapshot

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"scw-inventory/internal/value"
)

// LoadToReplace is Load for a path that Save may write. It refuses a pipe or a device, which cannot be
// replaced, and whose opening could wait for ever.
func LoadToReplace(path string) (Snapshot, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return Snapshot{}, fmt.Errorf("%s is %s; a snapshot needs a regular file, which it reads before it writes",
			path, describeKind(info.Mode()))
	}
	return Load(path)
}

func describeKind(mode fs.FileMode) string {
	switch {
	case mode.IsDir():
		return "a directory"
	case mode&fs.ModeNamedPipe != 0:
		return "a pipe"
	}
	return "a device or a socket"
}

// Save replaces the file in one step, so that a crash leaves the old one or the new one. The file
// keeps its mode, and a link to it stays a link.
func (s Snapshot) Save(path string) error {
	target, err := followLinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write the snapshot: %w; create the directory first", err)
	}
	if err == nil {
		err = s.replace(target)
	}
	if err != nil {
		return fmt.Errorf("cannot write the snapshot %s, which is left as it was: %w", path, err)
	}
	return nil
}

// followLinks returns the file that path leads to. Unlike in filepath.EvalSymlinks, it need not exist.
func followLinks(path string) (string, error) {
	const mostLinks = 40 // as on Linux
	for range mostLinks {
		// Join and Dir would drop "link/..", which is not the directory that holds the link.
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)

		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is no link
		}
		if !filepath.IsAbs(target) {
			target = dir + string(filepath.Separator) + target
		}
		path = target
	}
	return "", errors.New("its links make a loop")
}

func (s Snapshot) replace(path string) error {
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // it only removes what a failure left

	if err := s.Write(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// Write puts each variable and group on a line of its own, for a reviewer's diff.
func (s Snapshot) Write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	layout := value.Layout{Margin: 2, Open: 2}

	// pending holds what is not written yet, and is reused from one host to the next.
	pending := fmt.Appendf(nil, "{\n  \"schema_version\": %d,", Version)
	if len(s.DeclaredGroups) > 0 {
		pending = fmt.Appendf(pending, "\n  %q: ", declaredGroupsKey)
		pending = value.Layout{Margin: 1, Open: 1}.Append(pending, value.Strings(s.DeclaredGroups))
		pending = append(pending, ',')
	}

	pending = append(pending, "\n  \"hosts\": ["...)
	for i := range s.hosts {
		if i > 0 {
			pending = append(pending, ',')
		}
		pending = append(pending, "\n    "...)
		pending = layout.Append(pending, s.hosts[i].stored())

		if _, err := out.Write(pending); err != nil {
			return err
		}
		pending = pending[:0]
	}

	pending = append(pending, "\n  ]\n}\n"...)
	if _, err := out.Write(pending); err != nil {
		return err
	}
	return out.Flush()
}

// stored is the host as the file holds it.
func (h *host) stored() value.Map {
	object := value.Map{
		{Key: "product", Value: value.String(h.product)},
		{Key: "id", Value: value.String(h.id)},
		{Key: "name", Value: value.String(h.name)},
		{Key: "variables", Value: h.decodeVariables()},
		{Key: "groups", Value: value.Strings(h.groups)},
	}
	if len(h.nesting) > 0 {
		object.Set("parent_groups", h.parents())
	}
	return object
}
