package value

import (
	"encoding/json"
	"testing"
	"unicode/utf8"
)

func TestCanonicalJSON(t *testing.T) {
	decoded, err := Decode([]byte(`{"z": [1, 2.0, 1e30, 9007199254740993, null, true], "a": {}}`))
	got, want := JSON(decoded), `{"a": {}, "z": [1, 2.0, 1e+30, 9007199254740993, null, true]}`
	if err != nil || got != want {
		t.Errorf("%v: %s", err, got)
	}
	got = JSON(Map{{"b", List(nil)}, {"a", String("é\x7f\u009b\u202e\U000e0001")}})
	if got != `{"a": "é\u007f\u009b\u202e\udb40\udc01", "b": []}` {
		t.Error(got)
	}
}

func TestMasked(t *testing.T) {
	for name, secret := range map[string]bool{
		"ansible_become_pass": true, "DB_PASSWORD": true, "api-key": true, "ssh_key": true, "client_secret": true,
		"ansible_host": false, "bypass": false, "keyboard": false, "scaleway_tags": false,
	} {
		if SuggestsSecret(name) != secret {
			t.Errorf("%s: want %v", name, secret)
		}
	}
	got := JSON(Masked(List{Map{{"db", Map{{"password", Int(1)}}}}, String("token=abc"), String("env=prod")}))
	if got != `[{"db": {"password": "********"}}, "token=********", "env=prod"]` {
		t.Error(got)
	}
}

func FuzzAppendString(f *testing.F) {
	f.Add("a\"\\\n\xff😀\u2028")
	f.Fuzz(func(t *testing.T, given string) {
		var read string
		err := json.Unmarshal(AppendString(nil, given), &read)
		if err != nil || (utf8.ValidString(given) && read != given) {
			t.Errorf("%q reads back as %q: %v", given, read, err)
		}
	})
}
