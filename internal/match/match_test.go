package match

import (
	"strings"
	"testing"
)

func TestNear(t *testing.T) {
	candidates := []string{"web", "web", "web-10", "Backend", "backend-admin", "db", "frontend"}
	for word, want := range map[string]string{
		"wbe": "web", "backend": "Backend backend-admin", "bakcend": "Backend", "web-1": "web-10 web", "frntnd": "frontend", "mail": "", "": "",
	} {
		if got := strings.Join(Near(word, candidates), " "); got != want {
			t.Errorf("%q gave %q, want %q", word, got, want)
		}
	}
}

func TestOneNeverChooses(t *testing.T) {
	candidates := []Candidate{{"1", "web", "here"}, {"2", "web-2", "here"}, {"3", "db", "here"}, {"4", "db", "there\x1b"}}
	if got, err := One("server", "web", candidates); got.ID != "1" || err != nil {
		t.Error(got, err)
	}
	for name, want := range map[string]string{"db": "\n  3  here\n  4  there\\x1b", "WEB": `did you mean "web" or "web-2"?`} {
		if _, err := One("server", name, candidates); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
