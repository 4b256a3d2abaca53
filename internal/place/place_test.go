package place

import "testing"

func TestParse(t *testing.T) {
	for _, c := range []struct {
		typed, name string
		isZone      bool
	}{
		{" FR_PAR_2 ", "fr-par-2", true},
		{"ams1", "nl-ams-1", true},
		{"mil-3", "it-mil-3", true},
		{"de-fra-1", "de-fra-1", true},
		{"fr-par", "fr-par", false},
		{"fr-par-0", "fr-par-0", false},
		{"fr-par-1/../x", "fr-par-1/../x", false},
	} {
		name, isZone := Parse(c.typed)
		if name != c.name || isZone != c.isZone {
			t.Errorf("%q: got %q, %v", c.typed, name, isZone)
		}
	}
}
