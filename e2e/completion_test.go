//go:build e2e

package e2e

import (
	"path/filepath"
	"testing"

	"scw-inventory/internal/fakescw"
)

// zsh only completes in a terminal, so this types into one, and prints what the line has become.
const typeIntoZsh = `zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload -U compinit; compinit -u -D"
zpty -w shell 'scw-inventory() { print -r -- "line: $* :end" }'
zpty -w shell "$2"$'\t'
zpty -r shell said '*line: -* :end*'
print -r -- "$said"`

const callBash = `source "$1/scw-inventory.bash"
COMP_WORDS=($2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_scw_inventory; echo "${COMPREPLY[@]}"`

func TestEachShellCompletes(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	dir, err := filepath.Abs("../completions")
	w.must(err)

	for typed, want := range map[string]string{
		"--aud":                  "--audit",
		"--table --format cs":    "csv",
		"--table --columns addr": "address",
		"--resolve lb_b":         "lb_backend",
	} {
		line := "scw-inventory " + typed
		says(t, w.run("bash", "-c", callBash, "bash", dir, line), want)
		says(t, w.run("timeout", "30", "zsh", "-fc", typeIntoZsh, "zsh", dir, line), want)
		says(
			t,
			w.run("fish", "--no-config", "-c", "source $argv[1]/scw-inventory.fish; complete -C $argv[2]", dir, line),
			want,
		)
	}
}
