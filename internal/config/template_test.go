package config

import (
	"strings"
	"testing"
	"time"
)

func stageEnvironment(name string) string {
	return map[string]string{"STAGE": "test", "BLANK": " ", "BRACES": "{{ x }}", "ZONES": "par1,ams1"}[name]
}

func TestLookupsAreFilledIn(t *testing.T) {
	for value, want := range map[string]string{
		`"{{ lookup('env', 'STAGE') }}"`:                               "test",
		`'a={{lookup("ansible.builtin.env","STAGE")}}'`:                "a=test",
		`"{{ lookup('env', 'STAGE') }}-{{ lookup('env', 'STAGE') }}"`:  "test-test",
		`"{{ lookup('env', 'STAGE') | default('live') }}"`:             "test",
		`"{{ lookup('env', 'UNSET') | default('stage=live', true) }}"`: "stage=live",
		`"{{ lookup('env', 'BLANK') | d('live', boolean=True) }}"`:     "live",
		`"{{ lookup('env', 'UNSET') | default(2026) }}"`:               "2026",
		`"{{ lookup('env', 'BRACES') }}"`:                              "{{ x }}",
		`[!unsafe "{{ lookup('env', 'STAGE') }}"]`:                     "{{ lookup('env', 'STAGE') }}",
		`!unsafe ["a={{ b }}"]`:                                        "a={{ b }}",
	} {
		c, err := Parse("c.yml", []byte("tags: "+value), stageEnvironment)
		if err != nil {
			t.Errorf("%s: %v", value, err)
		} else if got := strings.Join(c.Rules.Filter.Tags, "|"); got != want {
			t.Errorf("%s gave %q, want %q", value, got, want)
		}
	}
}

func TestLookupsWorkInEveryKindOfValue(t *testing.T) {
	c, err := Parse("c.yml", []byte(`
zones: "{{ lookup('env', 'ZONES') }}"
cache: "{{ lookup('env', 'UNSET') | default(true) }}"
timeout: "{{ lookup('env', 'UNSET') | default(5) }}"
cache_dir: "/tmp/{{ lookup('env', 'STAGE') }}"
keyed_groups: [{key: scaleway_zone, prefix: "{{ lookup('env', 'STAGE') }}"}]
`), stageEnvironment)
	if err != nil {
		t.Fatal(err)
	}

	filledIn := strings.Join(c.Scope.Zones, " ") == "fr-par-1 nl-ams-1" && c.Cache && c.Timeout == 5*time.Second &&
		c.CacheDir == "/tmp/test" && c.Rules.Constructed.Keyed[0].Prefix == "test"
	if !filledIn {
		t.Errorf("got %+v", c)
	}
}

func TestOtherTemplatesAreRefused(t *testing.T) {
	for source, want := range map[string]string{
		`tags: "{{ lookup('env', 'UNSET') }}"`:                  "tags is read from UNSET, which is not set",
		`tags: "a={{ lookup('env', 'BLANK') }}"`:                "BLANK, which is not set",
		`exclude: {tags: ["stage={{ skipped }}"]}`:              "exclude.tags holds a template",
		`projects: "{{ lookup('file', 'STAGE') }}"`:             "!unsafe",
		`tags: "{{ lookup('env', 'STAGE') | upper }}"`:          "holds a template",
		`tags: "{{ lookup('env', 'STAGE') | default(other) }}"`: "holds a template",
		`user_agent: "open {{"`:                                 "holds a template",
		`plugin: "{{ lookup('env', 'STAGE') }}"`:                "unknown value",
	} {
		_, err := Parse("c.yml", []byte(source), stageEnvironment)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", source, err, want)
		}
	}
}
