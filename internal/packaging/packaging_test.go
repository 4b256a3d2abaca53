package packaging

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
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

func writeProgram(t *testing.T, dir, name, version string) string {
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\necho %s %s\n", name, version), 0o700))
	return path
}

func samplePrograms(t *testing.T) Programs {
	dir := t.TempDir()
	return Programs{
		Day2:      writeProgram(t, dir, "scw-day2", "v1.2.3"),
		Inventory: writeProgram(t, dir, "scw-inventory", "v1.2.3"),
		Version:   "v1.2.3",
		Platform:  "linux-arm64",
	}
}

func packaged(t *testing.T, programs Programs) []byte {
	path := filepath.Join(t.TempDir(), "new", "collection.tar.gz")
	must(t, Package(programs, path))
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

		if runnable := header.Mode&0o111 != 0; runnable != strings.HasPrefix(header.Name, "bin/") {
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

	holds("bin/scw-inventory", "echo scw-inventory")
	holds("bin/scw-day2", "echo scw-day2")
	holds("meta/build.json", `"platform": "linux-arm64"`)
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

func TestInstallReplacesAnOlderCopyWithWhatTheTarballHolds(t *testing.T) {
	programs := samplePrograms(t)
	dir := t.TempDir()
	root, err := Install(programs, dir)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(root, "left-over"), nil, 0o600))

	_, err = Install(programs, dir)
	must(t, err)

	installed := contents{}
	namespace := os.DirFS(filepath.Dir(root))
	must(t, fs.WalkDir(namespace, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			installed[strings.TrimPrefix(name, "day2/")], err = fs.ReadFile(namespace, name)
		}
		return err
	}))
	if diff := cmp.Diff(unpack(t, packaged(t, programs)), installed); diff != "" {
		t.Error(diff)
	}
}

func TestInstallLeavesAStrangersFilesAlone(t *testing.T) {
	dir := t.TempDir()
	theirs := filepath.Join(dir, "ansible_collections", "scw", "day2", "theirs")
	must(t, os.MkdirAll(theirs, 0o700))

	_, err := Install(samplePrograms(t), dir)
	if err == nil || !strings.Contains(err.Error(), "move it away") {
		t.Errorf("got %v", err)
	}
	_, err = os.Stat(theirs)
	must(t, err)
}

func TestFindInventory(t *testing.T) {
	programs := samplePrograms(t)
	elsewhere := t.TempDir()
	t.Setenv("PATH", elsewhere)
	expect := func(want string) {
		t.Helper()
		found, err := programs.FindInventory(t.Context())
		if got := fmt.Sprint(found, " ", err); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}

	onPath := writeProgram(t, elsewhere, "scw-inventory", "v1.2.3")
	expect(programs.Inventory + " <nil>")

	must(t, os.WriteFile(programs.Inventory, []byte("for another processor"), 0o700))
	expect("does not run on this platform")

	must(t, os.Remove(programs.Inventory))
	expect(onPath + " <nil>")

	writeProgram(t, elsewhere, "scw-inventory", "v1.0.0")
	expect(`another version, "v1.0.0"; install scw-inventory v1.2.3`)

	must(t, os.Remove(onPath))
	expect("neither beside scw-day2 nor on PATH")
}

func TestPythonTextKeepsBackslashesAndQuotes(t *testing.T) {
	got := pythonText(`a: "\d """` + "\n")
	want := `"""` + "\n" + `a: "\\d \"\"\"` + "\n" + `"""`
	if got != want {
		t.Errorf("got %s", got)
	}
}
