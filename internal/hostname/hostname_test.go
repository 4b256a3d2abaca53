package hostname

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSanitize(t *testing.T) {
	for given, want := range map[string]string{
		"web-1.example_x": "web-1.example_x", "a b,c:d": "a_b_c_d", "-rf": "_rf", "!x": "_x", "..": "__", "{{x}}": "__x__", "a\nb": "a_b",
		"2001:db8::1": "2001:db8::1", "fe80::1%x": "fe80__1_x", "cafe\u0301": "café", "日本": "日本", "हिन्दी": "हिन्दी", "❤️": "__",
	} {
		if got := Sanitize(given); got != want || Sanitize(got) != got {
			t.Errorf("%q gave %q, want %q", given, got, want)
		}
	}
}

func TestSuffix(t *testing.T) {
	const tail = "-0000-4000-8000-00000000000"
	claims := []Claim{
		{"a", "11111111" + tail + "1"},
		{"a", "22222222" + tail + "1"},
		{"a", "22222222" + tail + "2"},
		{"a", "33333333" + tail + "1"},
		{"a", "1234567890"},
	}
	want := []string{
		"a_11111111",
		"a_22222222" + tail + "1",
		"a_22222222" + tail + "2",
		"a_33333333" + tail + "1",
		"a_1234567890",
	}
	if diff := cmp.Diff(want, Suffix(claims, func(name string) bool { return name == "a_33333333" })); diff != "" {
		t.Error(diff)
	}
}
