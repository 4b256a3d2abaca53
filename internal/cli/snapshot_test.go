package cli

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

func (w *world) stat(path string) os.FileInfo {
	w.t.Helper()
	info, err := os.Stat(path)
	if err != nil {
		w.t.Fatal(err)
	}
	return info
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func TestSnapshotIsWrittenOnlyWhenItDiffers(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(6, 1))
	path, link, ids := filepath.Join(w.home, "fleet.json"), filepath.Join(w.home, "link.json"), w.IDs(fakescw.Instances)
	equal(t, w.run("", "--snapshot", path, "--check").exit, 3)
	says(t, w.ok("include_raw: true", "--snapshot", path), "6 added")
	neverSays(t, w.read(path), "scaleway_raw")
	w.must(errors.Join(os.Chmod(path, 0o640), os.Symlink(path, link)))
	first, before := w.stat(path), w.read(path)

	w.Shuffle()
	w.Edit(fakescw.Instances, ids[0], func(o fakescw.Object) { o["modification_date"] = "2027-01-01T00:00:00Z" })
	equal(t, w.ok("", "--snapshot", path, "--check"), "No change.\n")
	equal(t, w.ok("", "--snapshot", path), "No change.\n")
	equal(t, os.SameFile(first, w.stat(path)), true)

	w.Edit(fakescw.Instances, ids[0], func(o fakescw.Object) { o["name"] = "renamed" })
	w.Delete(fakescw.Instances, ids[1])
	replacement := w.AddInstance(machine{Name: "host-000001"})
	checked := w.run("", "--snapshot", path, "--check")
	equal(
		t,
		checked,
		outcome{
			3,
			"+ host-000001 (instance " + replacement + ") with no address\n- host-000001 (instance " + ids[1] + ")\n~ renamed (instance " + ids[0] + ")\n" +
				"    name: \"host-000000\" -> \"renamed\"\n    scaleway_name: \"host-000000\" -> \"renamed\"\n1 added, 1 removed, 1 changed.\n",
			"",
		},
	)
	equal(t, w.read(path), before)

	equal(t, w.ok("", "--snapshot", link), checked.stdout)
	equal(t, w.stat(path).Mode(), 0o640)
	w.env = nil
	equal(t, w.run("", "--diff", w.write("old.json", before), path), checked)
	w.ok("", "--diff", path, link)
}

func TestReportsKeepTextAsTextAndSecretsMasked(t *testing.T) {
	w := newWorld(t, nil)
	id, path := w.AddInstance(machine{Name: "a", Tags: words("api_token=hunter1")}), filepath.Join(w.home, "fleet.json")
	w.ok(`compose: {db_password: "'hunter1'"}`, "--snapshot", path)
	w.Edit(fakescw.Instances, id, func(o fakescw.Object) {
		o["tags"] = words("api_token=hunter2", "app/db_password:hunter-3", "`a`\n# <b>\x1b")
	})
	report := func(format string) string {
		got := w.run(`compose: {db_password: "'hunter4'"}
sanitize_group_names: false
keyed_groups: [{key: scaleway_tags, parent_group: p}, {key: db_password}]`, "--snapshot", path, "--check", "--format", format)
		equal(t, got.exit, 3)
		neverSays(t, got.stdout, "hunter", "\x1b", "\n# ")
		return got.stdout
	}
	says(t, report("text"), `db_password: "********" -> "********"`)
	says(t, report("markdown"), "+ `\"\\u0060a\\u0060\\u000a# <b>\\u001b\"`")
	var parsed struct {
		Added, Removed *[]struct{}
		Changed        []struct {
			Product, ID, Name string
			Fields            []struct {
				Field    string
				Old, New json.RawMessage
			}
		}
	}
	w.must(json.Unmarshal([]byte(report("json")), &parsed))
	change := parsed.Changed[0]
	equal(t, len(*parsed.Added)+len(*parsed.Removed), 0)
	equal(
		t,
		change.Product+change.ID+change.Name+change.Fields[0].Field+string(change.Fields[0].New),
		"instance"+id+`adb_password"********"`,
	)
}

func TestSnapshotIgnore(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	path := filepath.Join(w.home, "fleet.json")
	w.ok("", "--snapshot", path)
	const ignore = "snapshot_ignore: scaleway_public_*"
	w.ok(ignore, "--snapshot", path, "--check")
	w.ok(ignore, "--snapshot", path)
	neverSays(t, w.read(path), "scaleway_public_ipv4")
}

func TestSnapshotRefusals(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(5, 1))
	path := filepath.Join(w.home, "fleet.json")
	w.ok("cache: true", "--snapshot", path)
	good := w.read(path)
	for _, content := range words("", good[:300], `{"name": "package"}`, strings.Replace(good, `: 1,`, `: 2,`, 1)) {
		other := w.write("other.json", content)
		says(t, w.fails(1, "", "--snapshot", other), "other.json", "left as it is")
		equal(t, w.read(other), content)
	}
	w.ok("cache: true", "--list")
	w.refuse(fakescw.Instances, "nl-ams-1", outage)
	says(t, w.fails(1, "cache: true\nallow_partial: true\nretries: 0", "--snapshot", path), "nl-ams-1", "whole fleet")
	equal(t, w.read(path), good)
}

func TestSnapshotServesWhatTheLiveRunDid(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	w.AddInstance(machine{Name: "odd", Tags: words("t={{ 1 }}", "é\u2028")})
	const config = `bastion: {if_missing: direct, ssh_args: -i key}
compose: {half: 4 / 2, map: "{'z': 1, 'a': [none, true]}", __ansible: 1e100}
keyed_groups: {key: scaleway_zone, prefix: in, parent_group: zones}`
	path := filepath.Join(w.home, "fleet.json")
	w.ok(config, "--snapshot", path)
	modes := [][]string{{"--list"}, {"--host", "odd"}, {"--ssh-config"}}
	var live []string
	for _, mode := range modes {
		live = append(live, w.ok(config, mode...))
	}
	w.api.Requests()
	w.env = map[string]string{
		snapshotVariable: w.write("windows.json", "\ufeff"+strings.ReplaceAll(w.read(path), "\n", "\r\n")),
	}
	for i, mode := range modes {
		equal(t, w.ok("", mode...), live[i])
	}
	equal(t, len(w.api.Requests()), 0)
	says(t, w.fails(2, "", "--explain", "odd"), snapshotVariable)
	says(t, w.ok("", "--doctor"), "11 hosts of")
}
