package config

import (
	"fmt"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
)

// stage is when an expression runs, which decides the names that it can read.
type stage int

const (
	beforeNaming stage = iota // filters and hostnames
	composing
	grouping
)

// use is an expression whose names are still to be checked: that needs the whole config.
type use struct {
	rule  *rule.Rule
	line  int
	stage stage
}

func (r *reader) rule(name string, node *yaml.Node, when stage, parse func(string) (*expr.Expr, error)) *rule.Rule {
	source, ok := r.scalar(name, node)
	if !ok {
		return nil
	}
	if truth, isWord := text.BareBool(source); isWord && node.Style == 0 && name != parentGroup {
		source = fmt.Sprint(truth)
	}
	parsed, err := parse(source)
	if err != nil {
		r.fail(node, "%s: %v%s", name, err, quotingHint(source, when))
		return nil
	}
	made := &rule.Rule{Name: name, Origin: origin(r.config.Path, node.Line), Expr: parsed}
	r.uses = append(r.uses, use{made, node.Line, when})
	return made
}

func filters(target *[]*rule.Rule) shape {
	return shape{textSchema().orList(), func(r *reader, name string, node *yaml.Node) {
		for _, item := range items(node) {
			*target = append(*target, r.rule(name, item, beforeNaming, expr.Parse))
		}
	}}
}

func hostnames(target *[]hostname.Source) shape {
	described := suggesting(append(hostname.Fields(), "tag:KEY"))
	source := term[hostname.Source]{parse: func(word string) (hostname.Source, error) {
		if key, ok := argumentOf("tag", word); ok {
			return hostname.Source{Tag: key}, nil
		}
		field, err := oneOf(hostname.Fields()...).parse(word)
		if err != nil {
			err = fmt.Errorf(`%w (tag:KEY and "{{ expression }}" work too)`, err)
		}
		return hostname.Source{Field: field}, err
	}}
	return shape{described.orList(), func(r *reader, name string, node *yaml.Node) {
		var sources []hostname.Source
		for _, item := range items(node) {
			if strings.Contains(item.Value, "{{") {
				sources = append(sources, hostname.Source{Template: r.rule(name, item, beforeNaming, expr.ParseTemplate)})
			} else {
				sources = append(sources, readList(r, name, item, source)...)
			}
		}
		if len(sources) > 0 {
			*target = sources
		}
	}}
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func compose(target *[]constructed.Named) shape {
	return namedRules(target, composing, func(name string) string {
		if !variableName.MatchString(name) || hostvars.IsUnsafeKey(name) {
			return "is not a variable's name: use letters, digits and _"
		}
		return ""
	})
}

func conditionalGroups(target *[]constructed.Named) shape {
	return namedRules(target, grouping, func(name string) string {
		if name == "" || models.IsReserved(name) {
			return "is a name that Ansible reserves; choose another"
		}
		return ""
	})
}

func namedRules(target *[]constructed.Named, when stage, fault func(name string) string) shape {
	described := &schema{Type: []string{"object"}, Patterns: map[string]*schema{".": {Type: []string{"string", "number", "boolean"}}}}
	return shape{described, func(r *reader, section string, node *yaml.Node) {
		r.eachPair(section, node, strings.TrimSpace, func(name string, keyNode, content *yaml.Node) {
			if problem := fault(name); problem != "" {
				r.fail(keyNode, "%s: %s %s", section, text.Quote(name), problem)
				return
			}
			*target = append(*target, constructed.Named{Name: name, Rule: r.rule(section+"."+text.Safe(name), content, when, expr.Parse)})
		})
	}}
}

const parentGroup = "keyed_groups.parent_group"

func keyedGroups(target *[]constructed.Keyed) shape {
	return shape{section(keyedKeys(new(constructed.Keyed), new(*bool))).schema.orList(), func(r *reader, name string, node *yaml.Node) {
		for _, item := range items(node) {
			keyed, mistakes := constructed.Keyed{Separator: "_"}, len(r.mistakes)
			var trailing *bool
			section(keyedKeys(&keyed, &trailing)).read(r, name, item)
			switch {
			case len(r.mistakes) > mistakes:
			case keyed.Key == nil:
				r.fail(item, "%s: an entry needs a key, the expression whose value names the group", name)
			case keyed.Default != nil && trailing != nil:
				r.fail(item, "%s: default_value and trailing_separator exclude each other; keep one", name)
			}
			keyed.TrailingSeparator = trailing == nil || *trailing
			*target = append(*target, keyed)
		}
	}}
}

func keyedKeys(keyed *constructed.Keyed, trailing **bool) []key {
	// Unlike elsewhere, "" is a value here.
	word := func(set func(string)) shape {
		return shape{textSchema(), func(r *reader, name string, node *yaml.Node) {
			word, _ := r.literal(name, node)
			set(word)
		}}
	}
	expression := func(target **rule.Rule, parse func(string) (*expr.Expr, error)) shape {
		return shape{textSchema(), func(r *reader, name string, node *yaml.Node) { *target = r.rule(name, node, grouping, parse) }}
	}
	return []key{
		{"key", "The expression: a string, a list or a map", expression(&keyed.Key, expr.Parse)},
		{"prefix", "What each group's name starts with", word(func(w string) { keyed.Prefix = w })},
		{"separator", "What joins the prefix, a map's key and the value", word(func(w string) { keyed.Separator = w })},
		{"default_value", "Stands in for an empty value", word(func(w string) { keyed.Default = &w })},
		{"trailing_separator", "Keep the separator after a map's key whose value is empty", optional(trailing, boolean)},
		{"parent_group", "The group that holds these groups; may be a template", expression(&keyed.Parent, expr.ParseTemplate)},
	}
}
