package packaging

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const installedAt = "ansible_collections/scw/day2"

// collectionsDir holds these files where the collection goes.
func collectionsDir(t *testing.T, names []string) string {
	dir := t.TempDir()
	for _, name := range names {
		writeFile(t, filepath.Join(dir, installedAt, name), "from before")
	}
	return dir
}

// filesUnder names the files of the collection from its root, and any other file from dir.
func filesUnder(t *testing.T, dir string) contents {
	files := contents{}
	root := os.DirFS(dir)
	must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, installedAt+"/")], err = fs.ReadFile(root, name)
		}
		return err
	}))
	return files
}

func TestInstallLeavesOnlyWhatTheTarballHolds(t *testing.T) {
	programs := samplePrograms(t)
	want := unpack(t, packaged(t, programs))

	for name, before := range map[string][]string{
		"in a new directory":               nil,
		"over a copy for another platform": {programPrefix + "plan9-mips", "plugins/modules/gone.py"},
		"over a copy that has bin":         {"bin/scw-day2", "bin/scw-inventory", "plugins/modules/gone.py"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := collectionsDir(t, before)
			_, err := Install(programs, dir)
			must(t, err)

			if diff := cmp.Diff(want, filesUnder(t, dir)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestInstallThatFailsChangesNothing(t *testing.T) {
	lost := Programs{Paths: map[string]string{"linux-arm64": filepath.Join(t.TempDir(), "lost")}}

	for name, c := range map[string]struct {
		before   []string
		programs Programs
		says     string
	}{
		"over a stranger's files": {[]string{"theirs"}, samplePrograms(t), "did not install"},
		"over a git repository":   {[]string{programPrefix + "linux-arm64", ".git/HEAD"}, samplePrograms(t), "git repo"},
		"without its program":     {[]string{programPrefix + "linux-arm64"}, lost, "lost"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := collectionsDir(t, c.before)
			want := filesUnder(t, dir)

			_, err := Install(c.programs, dir)
			if err == nil || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v", err)
			}
			if diff := cmp.Diff(want, filesUnder(t, dir)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
