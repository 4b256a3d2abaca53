package groups

import "testing"

func TestSanitize(t *testing.T) {
	for given, want := range map[string][2]string{
		"Pré-prod":   {"Pre_prod", "Pré-prod"},
		"pre\u0301":  {"pre", "pré"},
		".":          {"_", "_"},
		"2024":       {"_2024", "2024"},
		"a=b.c:d e":  {"a_b_c_d_e", "a=b.c:d e"},
		"{{ x }}/\n": {"___x_____", "__ x ____"},
		"йが한":        {"йが한", "йが한"},
	} {
		if got := [2]string{Sanitize(given, true), Sanitize(given, false)}; got != want {
			t.Errorf("%q gave %q, want %q", given, got, want)
		}
	}
}

func TestSpellings(t *testing.T) {
	namer := NewNamer(Rules{Sanitize: true})
	for _, c := range []struct {
		a, b string
		same bool
	}{{"env=prod", "env:prod", true}, {"pré", "pre\u0301", true}, {"env=prod", "env_prod", false}, {"pré", "pre", false}, {"a=b:c", "a:b=c", false}} {
		a, b := namer.Group("tags", "t_", c.a), namer.Group("tags", "t_", c.b)
		if a.Name != b.Name || (a.Spelling == b.Spelling) != c.same {
			t.Errorf("%+v and %+v", a, b)
		}
	}
}
