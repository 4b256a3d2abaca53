package expr

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// written holds the arguments of a call as the source has them.
type written struct {
	positional []node
	keywords   []keyword
}

type keyword struct {
	name  string
	value node
}

// find looks a name up in a table, and returns it without its collection.
func find(kind, name string, table map[string]builtin) (string, builtin, error) {
	short := name
	if rest, ok := strings.CutPrefix(name, "ansible.builtin."); ok && identifier.MatchString(rest) {
		short = rest
	}
	fn, ok := table[short]
	if !ok {
		last := name[strings.LastIndexByte(name, '.')+1:]
		return "", fn, unsupported("the "+kind+" "+text.Quote(name), lookup.Hint(last, slices.Collect(maps.Keys(table))))
	}
	return short, fn, nil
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

// bind matches arguments to parameters, so that a mistake in them shows before any host is seen.
func bind(name string, fn builtin, args written, missing *marker) (*call, error) {
	c := &call{name: name, builtin: fn, missing: missing}
	if fn.delegate != nil {
		var err error
		if args, err = fn.delegate(c, args); err != nil {
			return nil, err
		}
	}
	if err := c.place(args); err != nil {
		return nil, err
	}
	if c.inner != nil {
		c.args = append(c.args, c.inner.args...)
	}
	c.known, c.constant = constants(c.args)
	if fn.prepare != nil {
		if err := fn.prepare(c); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return c, nil
}

func (c *call) place(args written) error {
	s := readSignature(c.params)
	if len(args.positional) > s.positional && !s.anyNumber {
		return unsupported(fmt.Sprintf("%q with %s", c.name, text.Count(len(args.positional), "argument")), fmt.Sprintf("; it takes at most %d", s.positional))
	}
	c.declared = len(s.names)
	c.args = make([]node, len(s.names))
	placed := copy(c.args[:s.positional], args.positional)
	c.args = append(c.args, args.positional[placed:]...)
	for _, k := range args.keywords {
		switch i := slices.Index(s.names, k.name); {
		case i >= s.unnamed && c.args[i] != nil:
			return fmt.Errorf("the argument %q of %q is given twice", k.name, c.name)
		case i >= s.unnamed:
			c.args[i] = k.value
		case s.anyKeywords && !reservedKeyword(k.name):
			c.keywords = append(c.keywords, k.name)
			c.args = append(c.args, k.value)
		default:
			return unsupported(fmt.Sprintf("the keyword %s of %q", text.Quote(k.name), c.name), lookup.Hint(k.name, s.names[s.unnamed:]))
		}
	}
	if i := slices.Index(c.args[:s.required], nil); i >= 0 {
		return fmt.Errorf("%q needs the argument %q", c.name, s.names[i])
	}
	return nil
}

// reservedKeyword is true of names that collide with the parameters of Jinja's own call machinery.
func reservedKeyword(name string) bool { return name == "self" || strings.HasPrefix(name, "_") }

// bindEach binds the filter or test that the first argument names to the other arguments.
func (c *call) bindEach(kind string, table map[string]builtin, args written) error {
	known, _ := args.positional[0].(constant)
	spelled, ok := known.value.(value.String)
	if !ok {
		return unsupported(fmt.Sprintf("%q with a %s that is not named by a quoted string", c.name, kind), "")
	}
	name, fn, err := find(kind, string(spelled), table)
	if err != nil {
		return err
	}
	c.inner, err = bind(name, fn, written{args.positional[1:], args.keywords}, c.missing)
	return err
}
