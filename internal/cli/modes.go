package cli

import "strings"

// A mode is a flag that says what the run does. Exactly one is given.
type mode struct {
	name     string
	operands string   // as the help shows them; one in brackets may be left out
	formats  []string // what --format may be
	offline  bool     // it can be served from a snapshot
	run      func(*run) error
}

func modes() []mode {
	reports := []string{"text", "json", "markdown"}
	return []mode{
		{name: "list", offline: true, run: (*run).list},
		{name: "host", operands: "NAME", offline: true, run: (*run).host},
		{name: "table", formats: []string{"text", "markdown", "csv", "json"}, offline: true, run: (*run).table},
		{name: "ssh-config", offline: true, run: (*run).sshConfig},
		{name: "explain", operands: "HOST", formats: []string{"text", "json"}, run: (*run).explain},
		{name: "resolve", operands: "KIND NAME", run: (*run).resolve},
		{name: "snapshot", operands: "FILE", formats: reports, run: (*run).snapshot},
		{name: "diff", operands: "OLD NEW", formats: reports, run: (*run).diff},
		{name: "audit", formats: reports, run: (*run).audit},
		{name: "doctor", run: (*run).doctor},
		{name: "init", operands: "[DIR]", run: (*run).initialize},
		{name: "migrate", operands: "FILE", run: (*run).migrate},
		{name: "schema", run: (*run).schema},
		{name: "version", run: (*run).version},
		{name: "help", run: (*run).help},
	}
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

// modeOfFlag names, for each option that only one mode takes, that mode.
var modeOfFlag = map[string]string{
	"check":   "snapshot",
	"zone":    "resolve",
	"project": "resolve",
	"limit":   "table",
	"where":   "table",
	"columns": "table",
}
