package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

const catalogDirectory = "../../internal/catalog"

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	sdk, err := sdkDirectory()
	if err != nil {
		t.Fatal(err)
	}
	files, err := generate(sdk)
	if err != nil {
		t.Fatal(err)
	}

	for name, want := range files {
		got, _ := os.ReadFile(filepath.Join(catalogDirectory, name))
		if !bytes.Equal(got, want) {
			t.Errorf("%s is not current: run go generate ./internal/catalog", name)
		}
	}

	committed, _ := filepath.Glob(filepath.Join(catalogDirectory, "*_gen.go"))
	for _, path := range committed {
		if files[filepath.Base(path)] == nil {
			t.Errorf("%s is no longer generated: delete it", path)
		}
	}
}
