package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/expr/syntax"
	"scw-inventory/internal/match"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Bind finds what a call names and matches its arguments to the parameters, so that a mistake in
// either shows before any host is seen.
func Bind(call *syntax.Call) (*Call, error) {
	return bind(call.Kind, call.Name, call.Arguments, call.Missing)
}

func definitions(kind syntax.CallKind) map[string]definition {
	switch kind {
	case syntax.Filter:
		return filters()
	case syntax.Test:
		return tests()
	case syntax.Method:
		return methods()
	}
	return functions()
}

func bind(kind syntax.CallKind, name string, args syntax.Arguments, missing *pyvalue.Marker) (*Call, error) {
	c := &Call{Name: withoutCollection(name), isMethod: kind == syntax.Method, missing: missing}

	table := definitions(kind)
	found, ok := table[c.Name]
	if !ok {
		lastPart := name[strings.LastIndexByte(name, '.')+1:]
		hint := match.Hint(lastPart, slices.Collect(maps.Keys(table)))
		return nil, limit.Unsupported(fmt.Sprintf("the %s %s", kind, text.Quote(name)), hint)
	}
	c.definition = found

	if c.delegate != nil {
		var err error
		args, err = c.delegate(c, args)
		if err != nil {
			return nil, err
		}
	}
	if err := c.placeArguments(args); err != nil {
		return nil, err
	}
	if c.inner != nil {
		c.Args = append(c.Args, c.inner.Args...)
	}
	c.Constants, _ = syntax.Constants(c.Args)

	if c.prepare != nil {
		if err := c.prepare(c); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return c, nil
}

// withoutCollection drops ansible.builtin. from a name. A symbol such as == has no such long form.
func withoutCollection(name string) string {
	short, found := strings.CutPrefix(name, "ansible.builtin.")
	if found && short != "" && pystr.IsASCIILetter(short[0]) {
		return short
	}
	return name
}

// bindInner binds the filter or test that the first argument names to the other arguments.
func (c *Call) bindInner(kind syntax.CallKind, args syntax.Arguments) error {
	name, ok := syntax.Constant(args.Positional[0]).(value.String)
	if !ok {
		return limit.Unsupported(fmt.Sprintf("%q with a %s that is not named by a quoted string", c.Name, kind), "")
	}

	args.Positional = args.Positional[1:]
	inner, err := bind(kind, string(name), args, c.missing)
	c.inner = inner
	return err
}

type signature struct {
	names       []string
	required    int
	unnamed     int // so many cannot be given by name
	positional  int // so many can be given by position
	anyNumber   bool
	anyKeywords bool
}

// readSignature reads parameters written much as in Python: "name?" is optional, those before "/"
// have no keyword, "*" takes any further arguments and "**" any further keywords.
func readSignature(params string) signature {
	var s signature
	for param := range strings.FieldsSeq(params) {
		switch param {
		case "/":
			s.unnamed = len(s.names)
		case "*":
			s.anyNumber = true
		case "**":
			s.anyKeywords = true
		default:
			name, optional := strings.CutSuffix(param, "?")
			s.names = append(s.names, name)
			if !optional {
				s.required++
			}
			if !s.anyNumber {
				s.positional++
			}
		}
	}
	return s
}

// placeArguments fills Args.
func (c *Call) placeArguments(args syntax.Arguments) error {
	s := readSignature(c.params)
	if len(args.Positional) > s.positional && !s.anyNumber {
		what := fmt.Sprintf("%q with %s", c.Name, text.Count(len(args.Positional), "argument"))
		return limit.Unsupported(what, fmt.Sprintf("; it takes at most %d", s.positional))
	}

	c.declared = len(s.names)
	c.Args = make([]syntax.Node, c.declared)
	placed := copy(c.Args[:s.positional], args.Positional)
	c.Args = append(c.Args, args.Positional[placed:]...)

	for _, keyword := range args.Keywords {
		if err := c.placeKeyword(s, keyword); err != nil {
			return err
		}
	}

	if i := slices.Index(c.Args[:s.required], nil); i >= 0 {
		return fmt.Errorf("%q needs the argument %q", c.Name, s.names[i])
	}
	return nil
}

func (c *Call) placeKeyword(s signature, keyword syntax.Keyword) error {
	position := slices.Index(s.names, keyword.Name)
	isParameter := position >= s.unnamed

	switch {
	case isParameter && c.Args[position] != nil:
		return fmt.Errorf("the argument %q of %q is given twice", keyword.Name, c.Name)
	case isParameter:
		c.Args[position] = keyword.Value
	case s.anyKeywords && !isReservedKeyword(keyword.Name):
		c.keywords = append(c.keywords, keyword.Name)
		c.Args = append(c.Args, keyword.Value)
	default:
		what := fmt.Sprintf("the keyword %s of %q", text.Quote(keyword.Name), c.Name)
		return limit.Unsupported(what, match.Hint(keyword.Name, s.names[s.unnamed:]))
	}
	return nil
}

// isReservedKeyword is true of names that collide with the parameters of Jinja's own call machinery.
func isReservedKeyword(name string) bool { return name == "self" || strings.HasPrefix(name, "_") }
