package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGatherCopiesTheTextsOfWhatIsLinked(t *testing.T) {
	target := t.TempDir()
	if err := os.Mkdir(filepath.Join(target, "dropped.example"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(target, "README.md"), nil, 0o600); err != nil {
		t.Fatal(err)
	}

	if err := gather(target, "scw-inventory/cmd/scw-day2"); err != nil {
		t.Fatal(err)
	}

	for path, want := range map[string]bool{
		"README.md":                          true,
		"go/LICENSE":                         true,
		"gopkg.in/yaml.v3/NOTICE":            true,
		"github.com/rivo/uniseg/LICENSE.txt": true,
		"github.com/google/go-cmp":           false, // only tests link it
		"dropped.example":                    false,
	} {
		if _, err := os.Stat(filepath.Join(target, path)); (err == nil) != want {
			t.Errorf("%s: want it there: %v, got %v", path, want, err)
		}
	}
}

func TestAModuleWithNoLicenceStopsTheRelease(t *testing.T) {
	err := copyTexts(t.TempDir(), t.TempDir())
	if err == nil || !strings.Contains(err.Error(), "no licence text") {
		t.Errorf("got %v", err)
	}
}
