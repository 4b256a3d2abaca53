package snapshot

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/render"
)

// Users have stored files like this one. It is never edited, and must open whole in every release.
//
//go:embed testdata/version1.json
var version1 string

func mustRead(t *testing.T, source string) Snapshot {
	t.Helper()
	snapshot, err := Read(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	return snapshot
}

func TestVersion1OpensWhole(t *testing.T) {
	var written, served bytes.Buffer
	snapshot := mustRead(t, version1)
	err := errors.Join(snapshot.Write(&written), render.List(&served, snapshot.Inventory(), render.ListOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(version1, written.String()); diff != "" {
		t.Error(diff)
	}
	for _, want := range []string{
		`[{"__ansible_unsafe": "motd={{ hello }}"}, "pré"]`, `"ratio": 2.0`, `"ungrouped": {"hosts": ["box"]}`, `"zones": {"children": ["in_fr_par_1"], "hosts": []}`,
	} {
		if !strings.Contains(served.String(), want) {
			t.Errorf("%s is missing from %s", want, &served)
		}
	}
}

func TestReformattedFileIsTheSameSnapshot(t *testing.T) {
	source := strings.Replace(version1, `"ratio": 2.0,`, "", 1)
	var loose map[string]any
	if err := json.Unmarshal([]byte(source), &loose); err != nil {
		t.Fatal(err)
	}
	hosts := loose["hosts"].([]any)
	hosts[0], hosts[1] = hosts[1], hosts[0]
	hosts[0].(map[string]any)["groups"] = []string{"scw_tag_pre", "in_fr_par_1"}
	sorted, err := json.Marshal(loose) // which puts schema_version last
	if err != nil || !mustRead(t, string(sorted)).Equal(mustRead(t, source)) {
		t.Errorf("%v: %s", err, sorted)
	}
}

func TestEditedFileIsChecked(t *testing.T) {
	for _, c := range [][3]string{
		{`"schema_version": 1`, `"schema_version": 2`, "upgrade"},
		{`"schema_version": 1`, `"schema_version": "1"`, "without quotes"},
		{`"schema_version": 1,`, ``, "not a snapshot"},
		{`"hosts"`, `"host"`, "not a snapshot"},
		{`"name": "box"`, `"name": "web"`, "two hosts"},
		{`"name": "box"`, `"name": "all"`, "host's name"},
		{`"name": "box"`, `"name": "{{ x }}"`, "host's name"},
		{`"name": "box"`, `"name": "zones"`, "a host and a group"},
		{`"name": "box"`, `"name": "box", "name": "other"`, "twice"},
		{`"name": "box"`, `"title": "box"`, "host number 1"},
		{`"id": "4242"`, `"id": 4242`, "host number 1"},
		{`"scw_tag_pre"`, `"_meta"`, "group's name"},
		{`"scw_tag_pre"`, `"{x"`, "group's name"},
		{`["zones"]`, `["in_fr_par_1"]`, "cycle"},
		{`"192.0.2.11"`, `"-oProxyCommand=x"`, "neither a host name nor an address"},
		{`"groups": []`, "<<<<<<< HEAD", "merge conflict"},
		{"\"dedibox\",\n      \"id\": \"4242\"", `"instance", "id": "7d2f6c1e-0000-4000-8000-000000000001"`, "twice"},
	} {
		_, err := Read(strings.NewReader(strings.Replace(version1, c[0], c[1], 1)))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestGroupsAreCompared(t *testing.T) {
	for _, c := range [][3]string{
		{`["zones"]`, `["places"]`, `parent_groups.in_fr_par_1: - "zones", + "places"`},
		{`"scw_tag_pre"`, `"scw_tag_post"`, `groups: - "scw_tag_pre", + "scw_tag_post"`},
	} {
		report := Compare(mustRead(t, version1), mustRead(t, strings.Replace(version1, c[0], c[1], 1))).Text()
		if !strings.Contains(report, c[2]) {
			t.Error(report)
		}
	}
}

type endless struct{}

func (endless) Read(buffer []byte) (int, error) {
	return copy(buffer, bytes.Repeat([]byte("a"), len(buffer))), nil
}

func TestLimits(t *testing.T) {
	if _, err := Read(io.MultiReader(strings.NewReader(`{"hosts": ["`), endless{})); !errors.Is(err, errTooLarge) {
		t.Error(err)
	}
	path := filepath.Join(t.TempDir(), "huge.json")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, largestSnapshot+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); !errors.Is(err, errTooLarge) {
		t.Error(err)
	}
}

// A reader that opened the file before the write still has all of the old one.
func TestSaveReplacesTheFileInOneStep(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fleet.json")
	if err := mustRead(t, version1).Save(path); err != nil {
		t.Fatal(err)
	}
	opened, err := os.Open(path)
	if err != nil || (Snapshot{}).Save(path) != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	if old, err := io.ReadAll(opened); err != nil || string(old) != version1 {
		t.Errorf("%v: %s", err, old)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(version1)
	f.Fuzz(func(t *testing.T, source string) {
		snapshot, err := Read(strings.NewReader(source))
		if err != nil {
			return
		}
		var written, served bytes.Buffer
		err = errors.Join(snapshot.Write(&written), render.List(&served, snapshot.Inventory(), render.ListOptions{}))
		if err != nil || !json.Valid(served.Bytes()) {
			t.Fatal(err, &served)
		}
		if !mustRead(t, written.String()).Equal(snapshot) {
			t.Errorf("it does not read back as it was:\n%s", &written)
		}
		diff := Compare(mustRead(t, version1), snapshot)
		if strings.ContainsRune(diff.Text()+diff.Markdown()+diff.JSON(), '\x1b') {
			t.Error("a report holds an escape")
		}
	})
}
