package packaging

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, content string) string {
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func samplePrograms(t *testing.T) Programs {
	dir := t.TempDir()
	return Programs{Version: "v1.2.3", Paths: map[string]string{
		"linux-arm64":  writeFile(t, filepath.Join(dir, "linux"), "the program for Linux"),
		"darwin-amd64": writeFile(t, filepath.Join(dir, "darwin"), "the program for macOS"),
	}}
}

func packaged(t *testing.T, programs Programs) []byte {
	path, err := Package(programs, filepath.Join(t.TempDir(), "new"))
	must(t, err)
	tarball, err := os.ReadFile(path)
	must(t, err)
	return tarball
}

func unpack(t *testing.T, tarball []byte) contents {
	unzipped, err := gzip.NewReader(bytes.NewReader(tarball))
	must(t, err)

	files := contents{}
	archive := tar.NewReader(unzipped)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		must(t, err)
		if header.Typeflag == tar.TypeDir {
			continue
		}

		if runnable := header.Mode&0o111 != 0; runnable != strings.HasPrefix(header.Name, programPrefix) {
			t.Errorf("%s has mode %o", header.Name, header.Mode)
		}
		files[header.Name], err = io.ReadAll(archive)
		must(t, err)
	}
}

func TestTheManifestsVouchForEveryFile(t *testing.T) {
	files := unpack(t, packaged(t, samplePrograms(t)))
	var top manifest
	must(t, json.Unmarshal(files[manifestName], &top))
	var list fileList
	must(t, json.Unmarshal(files[fileListName], &list))

	listed := map[string]string{}
	for _, file := range append(list.Files, top.FileList) {
		if file.Type == "file" {
			listed[file.Name] = *file.Checksum
		}
	}
	actual := map[string]string{}
	for name, content := range files {
		actual[name] = fmt.Sprintf("%x", sha256.Sum256(content))
	}
	delete(actual, manifestName)

	if diff := cmp.Diff(actual, listed); diff != "" {
		t.Error(diff)
	}
	if top.Info.Version != "1.2.3" {
		t.Errorf("the version is %q", top.Info.Version)
	}
}

func TestTheCollectionHoldsItsPieces(t *testing.T) {
	files := unpack(t, packaged(t, samplePrograms(t)))
	holds := func(name, phrase string) {
		if !bytes.Contains(files[name], []byte(phrase)) {
			t.Errorf("%s lacks %q", name, phrase)
		}
	}

	holds("plugins/plugin_utils/scw-day2-linux-arm64", "for Linux")
	holds("plugins/plugin_utils/scw-day2-darwin-amd64", "for macOS")
	holds("meta/build.json", `"linux-arm64"`)
	holds("meta/build.json", `"darwin-amd64"`)
	holds("meta/build.json", `"secret_key"`)
	holds("plugins/doc_fragments/config.py", "address_priority:")
	for _, module := range Describe() {
		holds("meta/runtime.yml", "    - "+module.Name+"\n")
		holds("plugins/modules/"+module.Name+".py", "module: "+module.Name+"\n")
		holds("plugins/action/"+module.Name+".py", `module_name = "`+module.Name+`"`)
	}
}

func TestTheSameProgramsGiveTheSameTarball(t *testing.T) {
	if !bytes.Equal(packaged(t, samplePrograms(t)), packaged(t, samplePrograms(t))) {
		t.Error("two tarballs differ")
	}
}

func TestTheTarballIsNamedForItsVersion(t *testing.T) {
	for name, c := range map[string]struct{ build, want string }{
		"a release":      {"1.2.3", "1.2.3"},
		"a prerelease":   {"v1.0.0-rc.1", "1.0.0-rc.1"},
		"a changed tree": {"v1.0.1-0.20260102030405-0123456789ab+dirty", "1.0.1-0.20260102030405-0123456789ab"},
		"no version":     {"(devel)", "0.0.0"},
	} {
		t.Run(name, func(t *testing.T) {
			path, err := Package(Programs{Version: c.build}, t.TempDir())
			must(t, err)
			if got := filepath.Base(path); got != "scw-day2-"+c.want+".tar.gz" {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestPythonTextKeepsBackslashesAndQuotes(t *testing.T) {
	got := pythonText(`a: "\d """` + "\n")
	want := `"""` + "\n" + `a: "\\d \"\"\"` + "\n" + `"""`
	if got != want {
		t.Errorf("got %s", got)
	}
}
