package render

import (
	"testing"

	"scw-inventory/internal/value"
)

func TestOnlyWhatLooksLikeATemplateIsMarked(t *testing.T) {
	variables, err := value.Decode([]byte(`{"a": ["x", "{", "#jinja2:y"], "b": {"{k": 1, "__ansible_vault": 2, "k": 3}}`))
	if err != nil {
		t.Fatal(err)
	}

	const want = `{"a": ["x", {"__ansible_unsafe": "{"}, {"__ansible_unsafe": "#jinja2:y"}], "b": {"k": 3}}`
	if got := value.JSON(markUnsafe(variables)); got != want {
		t.Error(got)
	}
}
