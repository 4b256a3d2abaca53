package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
)

const cached = "cache: true\ncache_dir: ~/kept\n"

func (w *world) cacheFiles(pattern string) []string {
	files, err := filepath.Glob(filepath.Join(w.home, "kept", pattern))
	w.must(err)
	return files
}

// fetches tells whether a run called the API.
func (w *world) fetches(config string, args ...string) bool {
	w.t.Helper()
	w.api.Requests()
	equal(w.t, w.run(config, append(args, "--list")...).exit, 0)
	return len(w.api.Requests()) > 0
}

func (w *world) age(path string, by time.Duration) {
	w.must(os.Chtimes(path, time.Time{}, time.Now().Add(-by)))
}

func TestCacheHoldsTheFleetAndNotTheRules(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	const rich = cached + "bastion: {if_missing: direct}\ninclude_raw: true\nproducts: all\ngroup_by: project_name\n"
	equal(t, w.ok(rich, "--list"), w.ok(rich, "--list"))
	equal(t, w.fetches(rich+"hostnames: id\ntags: web\ncompose: {x: 1}"), false)
	equal(t, w.fetches(rich, "--refresh"), true)
	w.age(w.cacheFiles("*.fleet")[0], 5*time.Minute)
	says(t, w.ok(rich, "--explain", "demo-db"), "the cache, 5m")
	for _, path := range w.cacheFiles("*") {
		equal(t, w.stat(path).Mode(), 0o600)
		neverSays(t, path+w.read(path), fakescw.SecretKey)
	}
}

func TestAnythingThatChangesTheFetchChangesTheKey(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	w.write(".config/scw/config.yaml", "profiles: {p: {}}")
	for _, config := range words("", "products: all", "zones: par1", "regions: fr-par", "projects: "+fakescw.Project, "organizations: "+fakescw.Organization,
		"default_project_only: true", "private_networks: false", "bastion: true", "include_raw: true", "group_by: project_name", "profile: p",
		"api_url: "+newWorld(t, nil).env["SCW_API_URL"], "secret_key: other") {
		w.api.Accounts["other"] = fakescw.Fleet(1, 1)
		before := len(w.cacheFiles("*.fleet"))
		if w.run(cached+config, "--list"); len(w.cacheFiles("*.fleet")) != before+1 {
			t.Errorf("%q shares an entry", config)
		}
	}
	w.env["SCW_DEFAULT_PROJECT_ID"] = fakescw.Project
	equal(t, w.fetches(cached+"default_project_only: true"), true)
}

func TestCacheMisses(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	w.ok(cached, "--list")
	path := w.cacheFiles("*.fleet")[0]
	rewrite := func(change func([]byte) []byte) { w.must(os.WriteFile(path, change([]byte(w.read(path))), 0o600)) }
	for name, spoil := range map[string]func(){
		"expired":      func() { w.age(path, 61*time.Minute) },
		"future-dated": func() { w.age(path, -time.Minute) },
		"cut":          func() { rewrite(func(b []byte) []byte { return b[:len(b)/2] }) },
		"altered": func() {
			rewrite(func(b []byte) []byte { return bytes.Replace(b, []byte("demo-db"), []byte("demo-xx"), 1) })
		},
		"open to others": func() { w.must(os.Chmod(path, 0o666)) },
	} {
		if spoil(); !w.fetches(cached) || w.fetches(cached) {
			t.Errorf("an entry that is %s was served, or was not replaced", name)
		}
	}
}

func TestPartialResultIsNeverStored(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	w.refuse(fakescw.Instances, "nl-ams-1", outage)
	w.warns(cached + "allow_partial: true\nretries: 0")
	equal(t, len(w.cacheFiles("*.fleet")), 0)
}

func TestCrowdFetchesOnce(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(1, 1))
	w.api.Latency = 30 * time.Millisecond
	process := w.process(cached, "--list")
	process.Stdout, process.Stderr = io.Discard, io.Discard
	var crowd sync.WaitGroup
	for range 8 {
		crowd.Go(func() { equal(t, Run(t.Context(), process), 0) })
	}
	crowd.Wait()
	byCrowd := len(w.api.Requests())
	w.ok("", "--list")
	equal(t, byCrowd, len(w.api.Requests()))
}

func TestCacheThatCannotBeWrittenIsAWarning(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(1, 1))
	w.write("kept", "a file, not a directory")
	inventory, warning := w.warns(cached)
	equal(t, inventory.names(), "host-000000")
	says(t, warning, "cache cannot be written")
}

func TestStaleEntriesAreRemovedAndNothingElse(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	w.ok(cached+"zones: par1", "--list")
	stale := w.cacheFiles("*.fleet")[0]
	w.ok(cached+"zones: par2\ncache_timeout: 24h", "--list")
	w.write("kept/notes.fleet", "mine")
	for _, path := range w.cacheFiles("*") {
		w.age(path, 2*time.Hour)
	}
	w.ok(cached, "--list")
	equal(t, len(w.cacheFiles(filepath.Base(stale)+"*")), 0)
	equal(t, w.fetches(cached+"zones: par2\ncache_timeout: 24h"), false)
	equal(t, w.read(filepath.Join(w.home, "kept/notes.fleet")), "mine")
}
