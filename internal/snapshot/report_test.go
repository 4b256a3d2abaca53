package snapshot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

func entry(t *testing.T, name, variables string, groups ...string) models.Entry {
	return models.Entry{
		Product: models.Instance,
		ID:      "id-" + name,
		Name:    name,
		Groups:  groups,
		Variables: func() value.Map {
			decoded, err := value.Decode([]byte("{" + variables + "}"))
			if err != nil {
				t.Fatal(err)
			}
			return decoded.(value.Map)
		},
	}
}

func TestAReportShowsLeavesAndStatesASharedChangeOnce(t *testing.T) {
	host := func(name, kind, network, more string) models.Entry {
		return entry(t, name, `"instance": {"type": "`+kind+`", "image": "Debian"}, `+
			`"networks": [{"id": "n", "name": "backend", "vpc_name": "`+network+`"}], `+more)
	}
	before := models.Inventory{
		host("a", "S", "old", `"tags": ["x", "y"], "db": {"password": "one"}, "order": [1, 2]`),
		host("b", "S", "old", `"tags": ["x"]`),
		entry(t, "gone", ""),
	}
	after := models.Inventory{
		host("a", "M", "new", `"tags": ["z"], "db": {"password": "two"}, "order": [2, 1]`),
		host("b", "M", "new", `"tags": ["x"], "port": 22`),
		entry(t, "new", `"ansible_host": "192.0.2.9", "scaleway_tags": ["token=abc", "web"]`),
	}

	const want = `+ new (instance id-new) at 192.0.2.9, tagged ["token=********", "web"]
- gone (instance id-gone)
~ 2 hosts: a, b
    instance.type: "S" -> "M"
    networks[backend].vpc_name: "old" -> "new"
~ a (instance id-a)
    db.password: "********" -> "********"
    order: [1, 2] -> [2, 1]
    tags: - "x", - "y", + "z"
~ b (instance id-b)
    port: (not set) -> 22
1 added, 1 removed, 2 changed.
`
	if diff := cmp.Diff(want, Compare(Of(before, nil), Of(after, nil)).Text()); diff != "" {
		t.Error(diff)
	}
}

func TestAShortSecretGarblesNoOtherGroup(t *testing.T) {
	const tags = `"scaleway_tags": ["auth=on", "api_token=0123456789"]`
	before := models.Inventory{entry(t, "a", tags)}
	after := models.Inventory{entry(t, "a", tags,
		"by_0123456789_x", "keyed_on", "london", "scw_tag_auth_on", "scw_tag_feature_on", "scw_tag_frontend")}

	const want = `+ "by_********_x", + "keyed_********", + "london", + "scw_tag_auth_********", ` +
		`+ "scw_tag_feature_on", + "scw_tag_frontend"`
	if report := Compare(Of(before, nil), Of(after, nil)).Text(); !strings.Contains(report, want) {
		t.Error(report)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	before := models.Inventory{entry(t, "the-one-removed", "")}
	var after models.Inventory
	for n := range 3000 {
		name := fmt.Sprint("host-", n)
		before = append(before, entry(t, name, ""))
		after = append(
			after,
			entry(t, name, fmt.Sprintf(`"serial": "%d%s"`, n, strings.Repeat("é", n))),
			entry(t, "new-"+name, ""),
		)
	}

	report := Compare(Of(before, nil), Of(after, nil)).Markdown()
	if len(report) >= 60_000 || strings.Count(report, "Left out") != 2 || !strings.Contains(report, "the-one-removed") {
		t.Errorf("%d bytes:\n%.2000s", len(report), report)
	}
}
