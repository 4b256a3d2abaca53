package cli

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"scw-inventory/internal/config"
	"scw-inventory/internal/lookup"
	"scw-inventory/internal/text"
)

const snapshotVariable = "SCW_INVENTORY_SNAPSHOT"

type mode struct {
	name     string
	operands string // as the help shows them; one in brackets may be left out
	formats  []string
	offline  bool // it can be served from a snapshot
	run      func(*run) error
}

func modes() []mode {
	reports := []string{"text", "json", "markdown"}
	return []mode{
		{name: "list", offline: true, run: (*run).list},
		{name: "host", operands: "NAME", offline: true, run: (*run).host},
		{name: "ssh-config", offline: true, run: (*run).sshConfig},
		{name: "explain", operands: "HOST", formats: []string{"text", "json"}, run: (*run).explain},
		{name: "resolve", operands: "KIND NAME", run: (*run).resolve},
		{name: "snapshot", operands: "FILE", formats: reports, run: (*run).snapshot},
		{name: "diff", operands: "OLD NEW", formats: reports, run: (*run).diff},
		{name: "doctor", run: (*run).doctor},
		{name: "init", operands: "[DIR]", run: (*run).initialize},
		{name: "migrate", operands: "FILE", run: (*run).migrate},
		{name: "schema", run: (*run).schema},
		{name: "version", run: (*run).version},
		{name: "help", run: (*run).help},
	}
}

// options is the command line, with the variables that stand in for it under Ansible.
type options struct {
	mode     mode
	operands []string

	configPath, fromSnapshot, format string
	demo, refresh, verbose, check    bool
	credentialsStdin                 bool
}

func (o *options) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("scw-inventory", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, m := range modes() {
		switch {
		case m.name == "help":
			flags.BoolP(m.name, "h", false, "")
		case m.operands == "" || strings.HasPrefix(m.operands, "["):
			flags.Bool(m.name, false, "")
		default:
			flags.String(m.name, "", "")
		}
	}
	flags.StringVar(&o.configPath, "config", "", "")
	flags.StringVar(&o.fromSnapshot, "from-snapshot", "", "")
	flags.StringVar(&o.format, "format", "", "")
	flags.BoolVar(&o.demo, "demo", false, "")
	flags.BoolVar(&o.refresh, "refresh", false, "")
	flags.BoolVar(&o.verbose, "verbose", false, "")
	flags.BoolVar(&o.check, "check", false, "")
	flags.BoolVar(&o.credentialsStdin, "credentials-stdin", false, "")
	return flags
}

func (o *options) parse(args []string, getenv func(string) string) error {
	leadingPath := ""
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		leadingPath, args = args[0], args[1:]
	}
	flags := o.flags()
	if err := flags.Parse(args); err != nil {
		return flagMistake(err, flags)
	}
	if err := o.chooseMode(flags, leadingPath); err != nil || o.mode.name == "help" {
		return err
	}
	switch {
	case leadingPath != "" && o.configPath != "":
		return usage("two configs are named, %s and %s; keep one", leadingPath, o.configPath)
	case leadingPath != "" && getenv(snapshotVariable) != "":
		return usage("%s is set, and would replace the inventory that %s describes; unset it, or run scw-inventory without that path", snapshotVariable, leadingPath)
	case o.fromSnapshot != "" && !o.mode.offline:
		return usage("--from-snapshot serves --list, --host and --ssh-config, not --%s", o.mode.name)
	case o.mode.name == "snapshot" && o.operands[0] == "-":
		return usage("--snapshot needs a file, which it reads before it writes")
	case o.check && o.mode.name != "snapshot":
		return usage("--check goes with --snapshot FILE")
	}
	o.configPath = cmp.Or(leadingPath, o.configPath, getenv(config.PathVariable))
	o.fromSnapshot = cmp.Or(o.fromSnapshot, getenv(snapshotVariable))
	if err := o.readSwitches(getenv); err != nil {
		return err
	}
	if o.demo && o.fromSnapshot != "" && o.mode.offline {
		return usage("the demo and a snapshot are both asked for; keep one")
	}
	return o.checkFormat()
}

func (o *options) chooseMode(flags *pflag.FlagSet, leadingPath string) error {
	chosen := slices.DeleteFunc(modes(), func(m mode) bool { return !flags.Changed(m.name) })
	switch last := len(chosen) - 1; {
	case last >= 0 && chosen[last].name == "help":
		o.mode = chosen[last]
		return nil
	case last > 0:
		return usage("--%s and --%s are two modes; give one", chosen[0].name, chosen[1].name)
	case last < 0 && leadingPath != "" && flags.Lookup(leadingPath) != nil:
		return usage("modes are flags: write --%s", leadingPath)
	case last < 0:
		return usage("give a mode, such as --list, --explain HOST or --doctor; --help has them all, and --demo needs no account")
	}
	o.mode, o.operands = chosen[0], flags.Args()
	if flag := flags.Lookup(o.mode.name); flag.Value.Type() == "string" {
		o.operands = slices.Insert(o.operands, 0, flag.Value.String())
	}
	most := len(strings.Fields(o.mode.operands))
	isFlag := func(word string) bool { return strings.HasPrefix(word, "--") && flags.Lookup(word[2:]) != nil }
	if given := len(o.operands); given > most || given < most-strings.Count(o.mode.operands, "[") ||
		slices.Contains(o.operands, "") || slices.ContainsFunc(o.operands, isFlag) {
		return usage("write: scw-inventory %s, with a config's path, if any, before it", strings.TrimSpace("--"+o.mode.name+" "+o.mode.operands))
	}
	for _, name := range []string{"config", "from-snapshot"} {
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return usage("--%s is empty; name a file", name)
		}
	}
	return nil
}

func (o *options) readSwitches(getenv func(string) string) error {
	for _, s := range []struct {
		variable string
		on       *bool
	}{{"SCW_INVENTORY_DEMO", &o.demo}, {"SCW_INVENTORY_REFRESH", &o.refresh}, {"SCW_INVENTORY_VERBOSE", &o.verbose}} {
		on, ok := text.Bool(cmp.Or(getenv(s.variable), "no"))
		if !ok {
			return usage("%s must be 1 or 0", s.variable)
		}
		*s.on = *s.on || on
	}
	return nil
}

func (o *options) checkFormat() error {
	switch o.format = strings.ToLower(o.format); {
	case o.format == "" || slices.Contains(o.mode.formats, o.format):
		return nil
	case o.mode.formats == nil:
		return usage("--%s takes no --format", o.mode.name)
	}
	return usage("the --format of --%s is %s, not %s", o.mode.name, text.Or(o.mode.formats), text.Quote(o.format))
}

func flagMistake(err error, flags *pflag.FlagSet) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return usage("%v; see --help", err)
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	if short := unknown.GetSpecifiedShortnames(); len(short) == 1 {
		return usage("unknown flag %s; flags are words, such as --config FILE: see --help", text.Quote("-"+short))
	}
	word := cmp.Or(unknown.GetSpecifiedShortnames(), "-"+unknown.GetSpecifiedName())
	return usage("unknown flag %s%s", text.Quote("-"+word), cmp.Or(lookup.Hint("--"+strings.TrimPrefix(word, "-"), names), "; see --help"))
}
