package day2

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/match"
	"scw-inventory/internal/place"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// parser checks what a task gave, and collects every mistake. It quotes no value but a wrong choice.
type parser struct {
	module   catalog.Module
	mistakes []string
	places   []placedID
	secrets  []string
	warnings []string
}

// placedID is an id that was written after its zone or region, as Terraform prints it.
type placedID struct {
	option string
	place  string
}

func (p *parser) mistake(layout string, arguments ...any) {
	p.mistakes = append(p.mistakes, fmt.Sprintf(layout, arguments...))
}

// parse returns the module's options under their own names, with their defaults.
func (p *parser) parse(arguments value.Map) (value.Map, error) {
	arguments = slice.Filter(arguments, func(entry value.Entry) bool {
		return !strings.HasPrefix(entry.Key, "_ansible_") && entry.Key != hostArgument
	})

	given := p.parseOptions(optionsOf(p.module), arguments, "")
	if len(p.mistakes) > 0 {
		return nil, errors.New(strings.Join(p.mistakes, "\n"))
	}
	return given, nil
}

// parseOptions reads one level of options. Within is the path of the map that holds them.
func (p *parser) parseOptions(options []catalog.Option, typed value.Map, within string) value.Map {
	parsed := value.Map{}
	var known []string
	for _, option := range options {
		spellings := spellingsOf(option)
		known = append(known, spellings...)

		switch v := p.parseSpellings(option, typed, within); {
		case v != nil:
			parsed.Set(option.Name, v)
		case option.Default != nil:
			parsed.Set(option.Name, option.Default)
		}

		isGiven := slices.ContainsFunc(spellings, func(spelling string) bool { return has(typed, spelling) })
		if option.Required && !isGiven {
			p.mistake("%s is required", within+option.Name)
		}
	}

	for _, entry := range typed {
		if !slices.Contains(known, entry.Key) {
			p.unknown(within, entry.Key, known)
		}
	}
	return parsed
}

func spellingsOf(option catalog.Option) []string {
	return append([]string{option.Name}, option.Aliases...)
}

// parseSpellings reads an option under its name and its aliases. It returns nil if none gives a value.
func (p *parser) parseSpellings(option catalog.Option, typed value.Map, within string) value.Value {
	var found value.Value
	for _, spelling := range spellingsOf(option) {
		raw, isGiven := typed.Get(spelling)
		if !isGiven {
			continue
		}

		v := p.parseOption(option, raw, within+spelling)
		if found != nil && v != nil && value.JSON(found) != value.JSON(v) {
			p.mistake("%s is another name for %s, and the two differ", within+spelling, within+option.Name)
		}
		if v != nil {
			found = v
		}
	}
	return found
}

func (p *parser) unknown(within, name string, known []string) {
	for _, omitted := range p.module.Omits {
		if within == "" && slices.Contains(omitted.Names, name) {
			p.mistake("%s is not offered: %s", name, omitted.Why)
			return
		}
	}

	hint := cmp.Or(match.Hint(name, known), "; ansible-doc lists the options")
	p.mistake("unknown option %s%s", text.Quote(within+name), hint)
}

// parseOption returns nil for a mistake, and for a value that means "not given".
func (p *parser) parseOption(option catalog.Option, typed value.Value, name string) value.Value {
	// Ansible 2.14 passes "{{ none }}" as "", which must not clear a list.
	if typed == value.String("") && (option.Type != catalog.String || option.List) {
		typed = value.Null{}
	}

	switch {
	case isNull(typed):
		return p.parseNull(option, name)
	case option.List:
		return p.parseList(option, typed, name)
	}
	return p.parseItem(option, typed, name)
}

// parseNull keeps the null of a field, which is right if the resource shows null too. Output that is fed
// back is full of them.
func (p *parser) parseNull(option catalog.Option, name string) value.Value {
	isNested := strings.Contains(name, ".")
	_, isOwn := catalog.OptionNamed(p.module.Options, option.Name)

	switch {
	case option.Required:
		p.mistake("%s is required, and cannot be null", name)
	case strings.Contains(name, "[]"):
		// An item of a list is written whole, so null is the same as leaving the key out.
	case p.module.Kind == catalog.Manage && (isNested || isOwn):
		return value.Null{}
	default:
		p.mistake("%s is null; give it a value, or omit it", name)
	}
	return nil
}

func (p *parser) parseList(option catalog.Option, typed value.Value, name string) value.Value {
	parsed := value.List{}
	seen := map[string]bool{}
	for _, item := range itemsOf(typed) {
		if option.Type == catalog.String && !option.ID && !isPlainListItem(item, typed) {
			p.mistake("%s must be a list of texts, none empty; put quotes around one such as yes or 1.10", name)
			return nil
		}

		v := p.parseItem(option, item, name+"[]")
		if v != nil && !seen[value.JSON(v)] {
			seen[value.JSON(v)] = true
			parsed = append(parsed, v)
		}
	}
	return parsed
}

// itemsOf also takes one value for a list of one, and "a,b" for a list of two, as Ansible does.
func itemsOf(typed value.Value) value.List {
	switch typed := typed.(type) {
	case value.List:
		return typed
	case value.String:
		var items value.List
		for item := range strings.SplitSeq(string(typed), ",") {
			items = append(items, value.String(strings.TrimSpace(item)))
		}
		return items
	}
	return value.List{typed}
}

func isPlainListItem(item, list value.Value) bool {
	switch item := item.(type) {
	case value.Int:
		return true
	case value.String:
		_, wasOneString := list.(value.String)
		isPrintedList := wasOneString && strings.HasPrefix(string(item), "[")
		return strings.TrimSpace(string(item)) != "" && !isPrintedList
	}
	return false // among them a float: YAML has read 1.10 as 1.1
}

func (p *parser) parseItem(option catalog.Option, typed value.Value, name string) value.Value {
	fields, isMap := typed.(value.Map)
	switch {
	case isMap && option.Type == catalog.Object:
		fields = slice.Filter(fields, func(entry value.Entry) bool {
			return !slices.Contains(option.ReadOnly, entry.Key)
		})
		return p.parseOptions(option.Options, fields, name+".")
	case isMap && option.Type == catalog.StringMap:
		return p.parseStringMap(fields, name)
	case isMap && option.ID && fields.Text("id") != "":
		// The whole resource, as an _info module returns it.
		typed = value.String(fields.Text("id"))
	}

	parsed, ok := parseScalar(option, typed)
	if !ok {
		p.mistake("%s must be %s", name, wanted(option))
		return nil
	}
	if option.Type != catalog.String {
		return parsed
	}

	if _, isDecimal := typed.(value.Float); isDecimal {
		p.warnings = append(p.warnings, name+" is a text, but was given as a decimal number, "+
			"and YAML reads 1.10 as 1.1; put quotes around it")
	}
	return p.parseString(option, string(parsed.(value.String)), name)
}

func (p *parser) parseStringMap(typed value.Map, name string) value.Value {
	parsed := value.Map{}
	for _, entry := range typed {
		switch v := entry.Value.(type) {
		case value.String:
			parsed.Set(entry.Key, v)
		case value.Int, value.Bool:
			parsed.Set(entry.Key, value.String(value.JSON(v)))
		default:
			p.mistake("%s must be a text; put quotes around it", text.Quote(name+"."+entry.Key))
		}
	}
	return parsed
}

func (p *parser) parseString(option catalog.Option, typed, name string) value.Value {
	isEmpty := strings.TrimSpace(typed) == ""
	isKeyOfField := p.module.Kind == catalog.Manage && strings.Contains(name, ".")
	if option.Secret {
		p.secrets = append(p.secrets, typed)
	}

	switch {
	case isEmpty && option.Clearable:
		return value.String("")
	case isEmpty && isKeyOfField:
		return p.parseNull(option, name)
	case isEmpty:
		p.mistake("%s must be a text that is not empty", name)
		return nil
	case option.ID:
		return p.parseID(option, typed)
	case option.Choices != nil:
		return p.parseChoice(option, typed, name)
	}
	return value.String(typed)
}

func (p *parser) parseID(option catalog.Option, typed string) value.Value {
	id := strings.ToLower(strings.TrimSpace(typed))
	prefix, rest, hasPrefix := strings.Cut(id, "/")
	name, isZone := place.Parse(prefix)
	if hasPrefix && (isZone || isRegion(name)) {
		p.places = append(p.places, placedID{option: option.Name, place: name})
		id = rest
	}
	return value.String(id)
}

func (p *parser) parseChoice(option catalog.Option, typed, name string) value.Value {
	if strings.EqualFold(typed, option.Unknown) {
		return nil
	}
	for _, choice := range option.Choices {
		if strings.EqualFold(choice, typed) {
			return value.String(choice)
		}
	}

	p.mistake("%s must be %s, not %s", name, text.Or(option.Choices), text.Quote(typed))
	return nil
}
