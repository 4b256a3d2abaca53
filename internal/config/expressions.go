package config

import (
	"fmt"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
)

// stage is when an expression runs, which decides the variables that it can read.
type stage int

const (
	beforeNaming stage = iota // filters and hostnames
	composing
	grouping
	auditing // only under --audit, so it adds nothing to what --list reads
)

// expression is a parsed expression. Its variables are checked once the whole config is read.
type expression struct {
	rule  *rule.Rule
	line  int
	stage stage
}

// expressionRule decodes a bare Jinja expression. It returns nil after a mistake.
func (d *decoder) expressionRule(name string, node *yaml.Node, when stage) *rule.Rule {
	source, ok := d.scalar(name, node)
	if !ok {
		return nil
	}

	// Ansible's YAML reads a bare `yes` as a boolean before Jinja sees it.
	if truth, isBoolean := text.BareBool(source); isBoolean && node.Style == 0 {
		source = strconv.FormatBool(truth)
	}

	parsed, err := expr.Parse(source)
	if err != nil {
		d.fail(node, "%s: %v%s", name, err, quotingHint(source, when))
		return nil
	}
	return d.addRule(name, node, when, parsed)
}

// templateRule decodes text with {{ expressions }} in it. It returns nil after a mistake.
func (d *decoder) templateRule(name string, node *yaml.Node, when stage) *rule.Rule {
	source, ok := d.scalar(name, node)
	if !ok {
		return nil
	}

	parsed, err := expr.ParseTemplate(source)
	if err != nil {
		d.fail(node, "%s: %v", name, err)
		return nil
	}
	return d.addRule(name, node, when, parsed)
}

func (d *decoder) addRule(name string, node *yaml.Node, when stage, parsed *expr.Expr) *rule.Rule {
	added := &rule.Rule{Name: name, Origin: position(d.config.Path, node.Line), Expr: parsed}
	d.expressions = append(d.expressions, expression{rule: added, line: node.Line, stage: when})
	return added
}

// conditions binds a list of expressions.
func conditions(target *[]*rule.Rule, when stage) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		for _, item := range items(node) {
			*target = append(*target, d.expressionRule(name, item, when))
		}
	}
	return binding{decode: decode, schema: textSchema().orList()}
}

var hostnameSource = scalarType[hostname.Source]{
	schema: suggesting(append(hostname.Fields(), "tag:KEY")),
	parse: func(word string) (hostname.Source, error) {
		if tagKey, ok := argumentOf("tag", word); ok {
			return hostname.Source{Tag: tagKey}, nil
		}

		field, err := oneOf(hostname.Fields()...).parse(word)
		if err != nil {
			err = fmt.Errorf(`%w (tag:KEY and "{{ expression }}" work too)`, err)
		}
		return hostname.Source{Field: field}, err
	},
}

func hostnames(target *[]hostname.Source) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		var sources []hostname.Source
		for _, item := range items(node) {
			if strings.Contains(item.Value, "{{") {
				sources = append(sources, hostname.Source{Template: d.templateRule(name, item, beforeNaming)})
			} else {
				sources = append(sources, decodeList(d, name, item, hostnameSource)...)
			}
		}

		if len(sources) > 0 {
			*target = sources
		}
	}
	return binding{decode: decode, schema: hostnameSource.schema.orList(), defaultValue: showList(*target)}
}

var variableName = text.Pattern(`^[A-Za-z_]\w*$`)

func compose(target *[]constructed.Named) binding {
	return namedRules(target, composing, func(name string) (problem string) {
		if !variableName().MatchString(name) || models.IsUnsafeKey(name) {
			return "is not a variable's name: use letters, digits and _"
		}
		return ""
	})
}

func conditionalGroups(target *[]constructed.Named) binding {
	return namedRules(target, grouping, func(name string) (problem string) {
		if name == "" || models.IsReserved(name) {
			return "is a name that Ansible reserves; choose another"
		}
		return ""
	})
}

// namedRules binds a map from names to expressions.
func namedRules(target *[]constructed.Named, when stage, checkName func(string) (problem string)) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		for _, e := range d.entries(name, node, strings.TrimSpace) {
			if problem := checkName(e.name); problem != "" {
				d.fail(e.key, "%s: %s %s", name, text.Quote(e.name), problem)
				continue
			}

			decoded := d.expressionRule(name+"."+text.Safe(e.name), e.value, when)
			*target = append(*target, constructed.Named{Name: e.name, Rule: decoded})
		}
	}

	anyScalar := &schema{Type: []string{"string", "number", "boolean"}}
	return binding{
		decode: decode,
		schema: &schema{Type: []string{"object"}, Patterns: map[string]*schema{".": anyScalar}},
	}
}
