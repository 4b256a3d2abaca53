package config

import (
	"strings"
	"testing"
)

func TestFromSnapshotGoesWithNoKeyThatItWouldIgnore(t *testing.T) {
	for _, setting := range []string{"filters: [true]", "profile: prod", "exclude: {tags: x}", "declared_groups: a"} {
		t.Run(setting, func(t *testing.T) {
			_, err := load(t, "from_snapshot: fleet.json\n"+setting)
			if err == nil || !strings.Contains(err.Error(), "cannot go with from_snapshot") {
				t.Error(err)
			}
		})
	}
}

func TestAnEmptyFromSnapshotDoesNotFallBackOnTheAccount(t *testing.T) {
	_, err := load(t, `from_snapshot: "{{ lookup('env', 'UNSET') | default('') }}"`)
	if err == nil || !strings.Contains(err.Error(), "from_snapshot is empty") {
		t.Error(err)
	}
}
