package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnotherAccountThanTheOldPluginsIsNamed(t *testing.T) {
	scalewayFile := filepath.Join(t.TempDir(), "config.yaml")
	const profiles = `
secret_key: hunter2-root
profiles:
  prod: {secret_key: hunter2-prod, default_project_id: of-prod}
  same: {secret_key: hunter2-env, default_project_id: of-same}
`
	if err := os.WriteFile(scalewayFile, []byte(profiles), 0o600); err != nil {
		t.Fatal(err)
	}

	const (
		community   = "plugin: community.general.scaleway\n"
		official    = "plugin: scaleway.scaleway.scaleway\n"
		stephrobert = "plugin: stephrobert.scaleway.compute\n"
		inVariable  = "SCW_SECRET_KEY=hunter2-env "
	)
	cases := []struct{ source, environment, want string }{
		{source: community, environment: inVariable, want: "comes from the variable SCW_SECRET_KEY"},
		{source: community, environment: "SCW_PROFILE=prod", want: `comes from profile "prod"`},
		{source: community, environment: "SCW_TOKEN=hunter2-a SCW_API_KEY=hunter2-b", want: "another, from SCW_API_KEY"},
		{source: official + "profile: prod", environment: inVariable, want: "another, from the variable SCW_SECRET_KEY"},
		{source: official + "secret_key: hunter2", environment: inVariable, want: "comes from secret_key in"},
		{source: official, environment: "SCW_TOKEN=hunter2-old", want: "comes from the variable SCW_TOKEN"},
		{source: official + "profile: same", environment: inVariable + "SCW_DEFAULT_PROJECT_ID=x", want: `project "x"`},
		{source: official + "project_id: x", want: "listed every project"},
		{source: stephrobert + "profile: prod", environment: inVariable, want: "another, from the variable"},

		{source: community},
		{source: community + "scw_profile: prod", environment: inVariable},
		{source: community, environment: inVariable + "SCW_TOKEN=hunter2-old"},
		{source: official + "profile: prod"},
		{source: official + "profile: same", environment: inVariable},
		{source: stephrobert + "secret_key: hunter2\nproject_id: x", environment: inVariable},
		{source: "profile: prod", environment: inVariable},
	}
	for _, c := range cases {
		environment := map[string]string{"SCW_CONFIG_PATH": scalewayFile, "SCW_API_URL": "http://127.0.0.1:1"}
		for assignment := range strings.FieldsSeq(c.environment) {
			name, value, _ := strings.Cut(assignment, "=")
			environment[name] = value
		}
		getenv := func(name string) string { return environment[name] }

		config, err := Parse("c.yml", []byte(c.source), getenv)
		if err != nil {
			t.Fatal(err)
		}

		got := strings.Join(append(config.Warnings, config.AccountWarnings(getenv)...), "\n")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") || strings.Contains(got, "hunter2") {
			t.Errorf("%q with %q warned %q, want %q", c.source, c.environment, got, c.want)
		}
	}
}

func TestMigrateKeepsWhatOnlyAnsibleCanOpen(t *testing.T) {
	for token, want := range map[string]string{
		"!vault |\n  sealed\n":          "secret_key: !vault |\n  sealed\n",
		`"{{ lookup('file', 'key') }}"`: `secret_key: "{{ lookup('file', 'key') }}"`,
	} {
		printed, _, err := Migrate(writeConfig(t, "plugin: scaleway\noauth_token: "+token), getenv)
		if err != nil {
			t.Fatal(err)
		}

		got := string(printed)
		isForThePlugin := strings.Contains(got, "\nplugin: scw.day2.inventory\n") && !strings.HasPrefix(got, "#!")
		if !isForThePlugin || !strings.Contains(got, want) {
			t.Errorf("%s gave:\n%s", token, got)
		}
	}
}

func TestMigrateCopiesNoKeyFromADefault(t *testing.T) {
	path := writeConfig(t, "plugin: scaleway\n"+`oauth_token: "{{ lookup('env', 'UNSET') | default('hunter2') }}"`)

	printed, _, err := Migrate(path, getenv)
	if err != nil || strings.Contains(string(printed), "hunter2") {
		t.Errorf("%v:\n%s", err, printed)
	}
}
