package scwapi

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func homeWith(t *testing.T, name, content string) string {
	home := t.TempDir()
	dir := filepath.Join(home, ".config", "scw")
	err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	if err != nil {
		t.Fatal(err)
	}
	return home
}

func environment(pairs ...string) func(string) string {
	all := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		all[pairs[i]] = pairs[i+1]
	}
	return func(name string) string { return all[name] }
}

func TestPrecedence(t *testing.T) {
	home := homeWith(t, "config.yml", "\ufeff"+strings.ReplaceAll(`secret_key: file
api_url: http://file
default_organization_id: file
profiles:
  lab: {secret_key: lab, api_url: "http://lab", default_organization_id: lab}
  empty:
  default: {secret_key: shadowed}
`, "\n", "\r\n"))
	exported := []string{"SCW_SECRET_KEY", "env\n", "SCW_API_URL", "http://env/", "SCW_DEFAULT_ORGANIZATION_ID", "env"}
	for name, c := range map[string]struct {
		settings Settings
		env      []string
		want     string
	}{
		"all three in conflict":         {Settings{SecretKey: NewSecret("own"), URL: "http://own", OrganizationID: "own"}, exported, "own http://own own"},
		"field by field":                {Settings{URL: "http://own"}, exported[:2], "env http://own file"},
		"the environment over the file": {Settings{}, exported, "env http://env env"},
		"an empty variable is unset":    {Settings{}, []string{"SCW_SECRET_KEY", ""}, "file http://file file"},
		"a named profile's keys win":    {Settings{Profile: "lab"}, exported, "lab http://env lab"},
		"SCW_PROFILE's do not":          {Settings{}, []string{"SCW_PROFILE", "lab", "SCW_SECRET_KEY", "env"}, "env http://lab lab"},
		"a profile inherits":            {Settings{Profile: "empty"}, nil, "file http://file file"},
		"default is the root":           {Settings{Profile: "default"}, nil, "file http://file file"},
		"a home that is no directory":   {Settings{}, append([]string{"HOME", os.DevNull}, exported...), "env http://env env"},
		"the older variable":            {Settings{}, []string{"SCW_TOKEN", "old"}, "old http://file file"},
	} {
		got, err := Resolve(c.settings, environment(append([]string{"HOME", home}, c.env...)...))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if said := got.Secret.reveal() + " " + got.URL + " " + got.OrganizationID; said != c.want {
			t.Errorf("%s: got %q, want %q", name, said, c.want)
		}
	}
}

func TestAFileThatHasOnlyProfilesNamesThoseWithAKey(t *testing.T) {
	home := homeWith(t, "config.yaml", "profiles: {staging: {secret_key: a}, prod: {secret_key: b}, keyless: {}}")

	for name, settings := range map[string]Settings{"no profile": {}, "a profile with no key": {Profile: "keyless"}} {
		t.Run(name, func(t *testing.T) {
			_, err := Resolve(settings, environment("HOME", home))
			if !errors.Is(err, ErrNoSecret) || !strings.HasSuffix(err.Error(), "these have a key: prod, staging") {
				t.Error(err)
			}
		})
	}
}

func TestCredentialMistakes(t *testing.T) {
	const uuid, accessKey = "11111111-2222-4333-8444-555555555555", "SCWABCDEFGHIJ0123456"
	for _, c := range []struct {
		env        []string
		want       string
		isSettings bool
	}{
		{nil, "SCW_SECRET_KEY", false},
		{[]string{"SCW_SECRET_KEY", "hunter2"}, "not a UUID", false},
		{[]string{"SCW_SECRET_KEY", accessKey}, "holds an access key", false},
		{[]string{"SCW_SECRET_KEY", uuid, "SCW_ACCESS_KEY", "hunter2"}, "access key", false},
		{[]string{"SCW_SECRET_KEY", "hunter2\nx", "SCW_API_URL", "http://emulator"}, "line break", false},
		{[]string{"SCW_SECRET_KEY", uuid, "SCW_API_URL", "hunter2"}, "must look like", true},
		{[]string{"SCW_SECRET_KEY", uuid, "SCW_INSECURE", "perhaps"}, "true or false", true},
		{[]string{"SCW_PROFILE", "prdo", "HOME", homeWith(t, "config.yaml", "profiles: {prod: {}}")}, `did you mean "prod"`, true},
		{[]string{"HOME", homeWith(t, "config.yaml", "\ninsecure: hunter2")}, "line 2", false},
	} {
		_, err := Resolve(Settings{}, environment(c.env...))
		wantError(t, err, c.want)
		if err != nil && (strings.Contains(err.Error(), "hunter2") || errors.As(err, new(SettingsError)) != c.isSettings) {
			t.Errorf("%v gave %T: %[2]v", c.env, err)
		}
	}
	if _, err := Resolve(Settings{}, environment("SCW_SECRET_KEY", "x", "SCW_API_URL", "http://emulator")); err != nil {
		t.Errorf("an emulator needs no real key: %v", err)
	}
}
