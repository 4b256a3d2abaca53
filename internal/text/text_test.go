package text

import (
	"slices"
	"strings"
	"testing"
)

func TestSafeLeavesNothingForATerminal(t *testing.T) {
	if got := Safe("é\x1b[2J\n\u202e\u009b"); got != `é\x1b[2J\n\u202e\u009b` {
		t.Error(got)
	}
}

func TestFitNeverSplitsACharacter(t *testing.T) {
	for width, want := range map[int]string{1: "…", 2: "e\u0301…", 3: "e\u0301…", 4: "e\u0301東…", 5: "e\u0301東京"} {
		if got := Fit("e\u0301東京", width); got != want {
			t.Errorf("in %d cells: %q, want %q", width, got, want)
		}
	}
}

func TestWrapKeepsWordsWhole(t *testing.T) {
	if got := Wrap("a bb  ccccccc d e", 5); !slices.Equal(got, []string{"a bb", "ccccccc", "d e"}) {
		t.Errorf("%q", got)
	}
}

func TestFitCommentSharesItsRoom(t *testing.T) {
	many := slices.Repeat([]string{strings.Repeat("x", 1000)}, 100)
	if got := FitComment([][]string{many, many[:5], many}); !slices.Equal(got, []int{25, 5, 25}) {
		t.Error(got)
	}
}
