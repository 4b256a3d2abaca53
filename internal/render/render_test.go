package render

import (
	"testing"

	"scw-inventory/internal/models"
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

func TestHostsThatShareAnAddressNeverShareASocket(t *testing.T) {
	inventory := models.Inventory{
		{ID: "00000000-0000-a", Address: "DB.internal"},
		{ID: "00000000-0000-b", Address: "db.internal"},
		{ID: "11111111-1111-c", Address: "192.0.2.1"},
	}
	sockets := socketsOf(inventory)

	first, second := sockets.name(inventory[0], nil), sockets.name(inventory[1], nil)
	if first == "" || second == "" || first == second || sockets.name(inventory[2], nil) != "" {
		t.Errorf("%q and %q", first, second)
	}
}
