package snapshot

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"scw-inventory/internal/value"
)

// Save replaces the file in one step, so that a crash leaves the old one or the new one. The file
// keeps its mode, and a link to it stays a link.
func (s Snapshot) Save(path string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write the snapshot: %w; create the directory first", err)
	}
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err == nil {
		defer file.Cleanup() //nolint:errcheck // it only removes what a failure left
		if err = s.Write(file); err == nil {
			err = file.CloseAtomicallyReplace()
		}
	}
	if err != nil {
		return fmt.Errorf("cannot write the snapshot %s, which is left as it was: %w", path, err)
	}
	return nil
}

// Write puts each variable and group on a line of its own, for a reviewer's diff.
func (s Snapshot) Write(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	line := fmt.Appendf(nil, "{\n  \"schema_version\": %d,\n  \"hosts\": [", Version)
	for i, h := range s {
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
		if i > 0 {
			line = append(line, ',')
		}
		line = value.Layout{Margin: 2, Open: 2}.Append(append(line, "\n    "...), object)
		if _, err := out.Write(line); err != nil {
			return err
		}
		line = line[:0]
	}
	if _, err := out.Write(append(line, "\n  ]\n}\n"...)); err != nil {
		return err
	}
	return out.Flush()
}
