package cli

import (
	"slices"
	"strings"
)

// A mode is a flag that says what the run does. Exactly one is given.
type mode struct {
	name      string
	operands  string   // as the help shows them; an operand in brackets may be left out
	flags     []string // the options that it takes, besides those that every mode takes
	takesRest bool     // it hands what follows -- to another program
	formats   []string // what --format may be
	offline   bool     // it can be served from a snapshot
	wraps     bool     // its messages are broken to fit a terminal; none has a line to paste
	run       func(*run) error
}

func modes() []mode {
	reports := []string{"text", "json", "markdown"}
	return slices.Concat(tableModes(), sshModes(), []mode{
		{name: "list", offline: true, run: (*run).list},
		{name: "host", operands: "NAME", offline: true, run: (*run).host},
		{name: "explain", operands: "HOST", formats: []string{"text", "json"}, wraps: true, run: (*run).explain},
		{name: "resolve", operands: "KIND NAME", flags: []string{"zone", "project"}, run: (*run).resolve},
		{name: "snapshot", operands: "FILE", flags: []string{"check"}, formats: reports, run: (*run).snapshot},
		{name: "diff", operands: "OLD NEW", formats: reports, run: (*run).diff},
		{name: "audit", flags: []string{"baseline"}, formats: reports, wraps: true, run: (*run).audit},
		{name: "doctor", run: (*run).doctor},
		{name: "init", operands: "[DIR]", run: (*run).initialize},
		{name: "migrate", operands: "FILE", run: (*run).migrate},
		{name: "schema", run: (*run).schema},
		{name: "version", run: (*run).version},
		{name: "help", run: (*run).help},
	})
}

// operandRange is how few and how many operands the mode takes.
func (m mode) operandRange() (least, most int) {
	most = len(strings.Fields(m.operands))
	return most - strings.Count(m.operands, "["), most
}

// needsOperand tells whether the mode's flag takes a value, which is its first operand.
func (m mode) needsOperand() bool {
	least, _ := m.operandRange()
	return least > 0
}

// modesThat returns the flags of the modes that pass a test, in order.
func modesThat(test func(mode) bool) []string {
	var names []string
	for _, m := range modes() {
		if test(m) {
			names = append(names, "--"+m.name)
		}
	}
	slices.Sort(names)
	return names
}
