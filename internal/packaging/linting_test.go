package packaging

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/catalog"
)

func TestTheLinterKnowsAllThatTheProgramTakes(t *testing.T) {
	got := lintedOptions([]catalog.Option{
		{Name: "protocol", Aliases: []string{"proto"}, Choices: []string{"tcp"}, Unknown: "unknown_protocol"},
		{Name: "rules", Options: []catalog.Option{{Name: "ip"}}, ReadOnly: []string{"id"}},
	})

	none := map[string]lintedOption{}
	want := map[string]lintedOption{
		"protocol": {Aliases: []string{"proto"}, Choices: []string{"tcp"}, Unknown: "unknown_protocol", Options: none},
		"rules":    {Options: map[string]lintedOption{"ip": {Options: none}, "id": {}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
