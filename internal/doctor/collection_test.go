package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scw-inventory/internal/version"
)

func TestCheckCollection(t *testing.T) {
	const record = "/ansible_collections/scw/day2/meta/build.json"
	const manifest = "/ansible_collections/scw/day2/MANIFEST.json"
	build := func(version, platform string) string {
		return fmt.Sprintf(`{"version": %q, "platforms": ["plan9-arm", %q]}`, version, platform)
	}
	own := build(version.String(), version.Platform)
	older := build("0.3.7", version.Platform)
	type files = map[string]string

	for name, c := range map[string]struct {
		path  string
		files files
		says  string // once, and "" for no line at all
	}{
		"no copy":             {path: "a"},
		"this program's copy": {path: "a", files: files{"a" + record: own}},
		"this version, with a v": {
			path: "a", files: files{"a" + record: build("v"+version.String(), version.Platform)},
		},
		"another version": {path: "a", files: files{"a" + record: older}, says: "in a is version 0.3.7"},
		"other platforms": {
			path: "a", files: files{"a" + record: build(version.String(), "plan9-mips")},
			says: "is for plan9-arm, plan9-mips, and not for " + version.Platform,
		},
		"the one platform of an older release": {
			path: "a", files: files{"a" + record: `{"version": "0.3.7", "platform": "plan9-mips"}`},
			says: "that copy is for plan9-mips",
		},
		"only a manifest": {
			path: "a", files: files{"a" + manifest: `{"collection_info": {"version": "0.1.0"}}`}, says: "version 0.1.0",
		},
		"a damaged record": {path: "a", files: files{"a" + record: "{"}, says: "version unknown"},
		"an older copy that hides this program's": {
			path: "none:a:b", files: files{"a" + record: older, "b" + record: own}, says: "0.3.7",
		},
		"an older copy that is hidden": {path: "a:b", files: files{"a" + record: own, "b" + record: older}},
		"an older copy beside the playbooks": {
			path: "a", files: files{"a" + record: own, "collections" + record: older}, says: "in collections is",
		},
		"one copy, found twice": {path: "./collections/", files: files{"collections" + record: older}, says: "0.3.7"},
		"the path's other spelling": {
			path: "a/ansible_collections/", files: files{"a" + record: older}, says: "--install a\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for path, content := range c.files {
				if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}

			environment := map[string]string{collectionsPath.variable: c.path}
			var report Report
			checkCollection(&report, ansibleSettings{getenv: func(name string) string { return environment[name] }})

			if said := report.lines.String(); strings.Count(said, c.says) != 1 {
				t.Errorf("want %q once, got:\n%s", c.says, said)
			}
		})
	}
}
