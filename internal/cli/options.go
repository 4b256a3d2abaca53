package cli

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"scw-inventory/internal/config"
	"scw-inventory/internal/match"
	"scw-inventory/internal/text"
)

// The variables that stand in for flags under Ansible, which passes nothing but --list.
const (
	snapshotVariable = "SCW_INVENTORY_SNAPSHOT"
	demoVariable     = "SCW_INVENTORY_DEMO"
	refreshVariable  = "SCW_INVENTORY_REFRESH"
	verboseVariable  = "SCW_INVENTORY_VERBOSE"
)

// options is the command line, with the variables that stand in for it.
type options struct {
	mode     mode
	operands []string
	rest     []string // what follows --, in a mode that takes it

	configPath   string
	fromSnapshot string
	format       string
	zone         string
	project      string
	limit        string
	where        []string
	columns      []string
	by           []string
	sum          []string
	sort         string
	since        string
	wait         string
	baseline     string

	demo             bool
	refresh          bool
	verbose          bool
	check            bool
	noHeader         bool
	credentialsStdin bool
}

// flags declares every flag. Their help is in help.txt.
func (o *options) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("scw-inventory", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)

	for _, m := range modes() {
		switch {
		case m.name == "help":
			flags.BoolP(m.name, "h", false, "")
		case m.needsOperand():
			flags.String(m.name, "", "")
		default:
			flags.Bool(m.name, false, "")
		}
	}

	flags.StringVar(&o.configPath, "config", "", "")
	flags.StringVar(&o.fromSnapshot, "from-snapshot", "", "")
	flags.StringVar(&o.format, "format", "", "")
	flags.StringVar(&o.zone, "zone", "", "")
	flags.StringVar(&o.project, "project", "", "")
	flags.StringVar(&o.limit, "limit", "", "")
	flags.StringArrayVar(&o.where, "where", nil, "")
	flags.StringArrayVar(&o.columns, "columns", nil, "")
	flags.StringArrayVar(&o.by, "by", nil, "")
	flags.StringArrayVar(&o.sum, "sum", nil, "")
	flags.StringVar(&o.sort, "sort", "", "")
	flags.StringVar(&o.since, "since", "", "")
	flags.StringVar(&o.wait, "wait", "", "")
	flags.StringVar(&o.baseline, "baseline", "", "")

	flags.BoolVar(&o.demo, "demo", false, "")
	flags.BoolVar(&o.refresh, "refresh", false, "")
	flags.BoolVar(&o.verbose, "verbose", false, "")
	flags.BoolVar(&o.check, "check", false, "")
	flags.BoolVar(&o.noHeader, "no-header", false, "")
	flags.BoolVar(&o.credentialsStdin, "credentials-stdin", false, "")
	return flags
}

func (o *options) parse(args []string, getenv func(string) string) error {
	// An executable config's first line runs the program with the config's path before the flags.
	leadingPath := ""
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		leadingPath = args[0]
		args = args[1:]
	}

	flags := o.flags()
	if err := flags.Parse(args); err != nil {
		return flagMistake(err, flags)
	}
	if err := o.chooseMode(flags, leadingPath); err != nil {
		return err
	}
	if o.mode.name == "help" {
		return nil
	}

	if err := o.readOperands(flags); err != nil {
		return err
	}
	if err := o.checkFlags(flags); err != nil {
		return err
	}
	if err := o.readEnvironment(leadingPath, getenv); err != nil {
		return err
	}
	return o.checkFormat()
}

func (o *options) chooseMode(flags *pflag.FlagSet, leadingPath string) error {
	chosen := slices.DeleteFunc(modes(), func(m mode) bool { return !flags.Changed(m.name) })
	if flags.Changed("help") {
		chosen = slices.DeleteFunc(chosen, func(m mode) bool { return m.name != "help" })
	}

	switch {
	case len(chosen) == 1:
		o.mode = chosen[0]
		return nil
	case len(chosen) > 1:
		return usage("--%s and --%s are two modes; give one", chosen[0].name, chosen[1].name)
	case leadingPath != "" && flags.Lookup(leadingPath) != nil:
		return usage("modes are flags: write --%s", leadingPath)
	}
	return usage("give a mode, such as --list, --explain HOST or --doctor; " +
		"--help has them all, and --demo needs no account")
}

func (o *options) readOperands(flags *pflag.FlagSet) error {
	o.operands = flags.Args()
	if dash := flags.ArgsLenAtDash(); dash >= 0 && o.mode.takesRest {
		o.rest = slices.Clone(o.operands[dash:])
		o.operands = o.operands[:dash]
	}
	if o.mode.needsOperand() {
		o.operands = slices.Insert(o.operands, 0, flags.Lookup(o.mode.name).Value.String())
	}

	// In `--snapshot --check`, the parser takes the second flag for the first one's value.
	isMissing := func(operand string) bool {
		name, looksLikeFlag := strings.CutPrefix(operand, "--")
		return operand == "" || (looksLikeFlag && flags.Lookup(name) != nil)
	}

	least, most := o.mode.operandRange()
	if len(o.operands) < least || len(o.operands) > most || slices.ContainsFunc(o.operands, isMissing) {
		form := strings.TrimSpace("--" + o.mode.name + " " + o.mode.operands)
		return usage("write: scw-inventory %s, with a config's path, if any, before it", form)
	}
	return nil
}

// checkFlags refuses a flag that is empty, or that the mode would ignore.
func (o *options) checkFlags(flags *pflag.FlagSet) error {
	for _, name := range []string{"config", "from-snapshot", "baseline"} {
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return usage("--%s is empty; name a file", name)
		}
	}
	for _, name := range []string{"zone", "project", "limit", "sort", "since", "wait"} {
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return usage("--%s is empty; name one, or leave the flag out", name)
		}
	}
	for _, other := range modes() {
		for _, name := range other.flags {
			if flags.Changed(name) && !slices.Contains(o.mode.flags, name) {
				takers := modesThat(func(m mode) bool { return slices.Contains(m.flags, name) })
				return usage("--%s goes with %s, not --%s", name, text.Or(takers), o.mode.name)
			}
		}
	}

	if o.fromSnapshot != "" && !o.mode.offline {
		return usage("--from-snapshot serves %s, not --%s", offlineModes(), o.mode.name)
	}
	if o.mode.name == "snapshot" && o.operands[0] == "-" {
		return usage("--snapshot needs a file, which it reads before it writes")
	}
	return nil
}

func offlineModes() string { return text.Or(modesThat(func(m mode) bool { return m.offline })) }

// readEnvironment settles the config's path, and fills in from the variables what no flag said.
func (o *options) readEnvironment(leadingPath string, getenv func(string) string) error {
	if leadingPath != "" && o.configPath != "" {
		return usage("two configs are named, %s and %s; keep one", leadingPath, o.configPath)
	}
	if leadingPath != "" && getenv(snapshotVariable) != "" {
		return usage("%s is set, and would replace the inventory that %s describes; "+
			"unset it, or run scw-inventory without that path\n"+
			"  to serve a snapshot on purpose, give a config that says from_snapshot: FILE", snapshotVariable, leadingPath)
	}
	o.configPath = cmp.Or(leadingPath, o.configPath, getenv(config.PathVariable))
	o.fromSnapshot = cmp.Or(o.fromSnapshot, getenv(snapshotVariable))

	switches := map[string]*bool{demoVariable: &o.demo, refreshVariable: &o.refresh, verboseVariable: &o.verbose}
	for _, variable := range slices.Sorted(maps.Keys(switches)) {
		on, valid := text.Bool(cmp.Or(getenv(variable), "no"))
		if !valid {
			return usage("%s must be 1 or 0", variable)
		}
		if on {
			*switches[variable] = true
		}
	}

	if o.demo && o.fromSnapshot != "" && o.mode.offline {
		return usage("the demo and a snapshot are both asked for; keep one")
	}
	return nil
}

func (o *options) checkFormat() error {
	o.format = strings.ToLower(o.format)
	switch {
	case o.format == "" || slices.Contains(o.mode.formats, o.format):
		return nil
	case o.mode.formats == nil:
		return usage("--%s takes no --format", o.mode.name)
	}
	return usage("the --format of --%s is %s, not %s", o.mode.name, text.Or(o.mode.formats), text.Quote(o.format))
}

// flagMistake words the parser's error, with the nearest flag to an unknown one.
func flagMistake(err error, flags *pflag.FlagSet) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown {
		return usage("%v; see --help", err)
	}

	typed := "--" + unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		typed = "-" + letters
	}
	if len(typed) == len("-x") {
		return usage("unknown flag %s; flags are words, such as --config FILE: see --help", text.Quote(typed))
	}

	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	hint := match.Hint("--"+strings.TrimLeft(typed, "-"), names)
	return usage("unknown flag %s%s", text.Quote(typed), cmp.Or(hint, "; see --help"))
}
