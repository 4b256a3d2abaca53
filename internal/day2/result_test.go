package day2

import "testing"

func TestOnlyAChangedResultHasADiff(t *testing.T) {
	w := newWorld(t)
	const rename = `"server_id": "$instances", "name": "new"`

	if got := textAt(w.expect(true, "instance_server", rename), "diff.after.name"); got != "new" {
		t.Errorf("the diff ends with the name %q", got)
	}
	if has(w.expect(false, "instance_server", rename), "diff") {
		t.Error("an unchanged result has a diff")
	}
}
