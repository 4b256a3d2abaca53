package config

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/audit"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

func auditPolicy(policy *audit.Policy) binding {
	return section(
		key("rules", "The rules that --audit checks; with none, nearly all, as warnings",
			auditRules(&policy.Checks)),
		key("exceptions", "Findings that are accepted until a date",
			auditExceptions(&policy.Exceptions)),
	)
}

// auditRules binds a map from rules to their settings, or a list of rules. Naming one turns it on.
func auditRules(target *[]audit.Check) binding {
	rules := audit.Rules()
	checks := make([]audit.Check, len(rules))
	settings := make([]setting, len(rules))
	for i, rule := range rules {
		checks[i] = audit.Check{Rule: rule, Arguments: rule.Default, Severity: audit.Fail}
		settings[i] = key(rule.Name, rule.Finds, section(checkKeys(&checks[i])...))
	}
	names := settingNames(settings)

	decode := func(d *decoder, name string, node *yaml.Node) {
		for _, e := range d.ruleEntries(name, node) {
			index := slices.Index(names, e.name)
			if index < 0 {
				d.failUnknownKey(name, e.key, settings)
				continue
			}

			d.decodeCheck(name+"."+e.name, e, settings[index].value, &checks[index])
			*target = append(*target, checks[index])
		}
	}

	asMap := section(settings...)
	asList := (&schema{Enum: names}).orList()
	return binding{decode: decode, schema: anyOf(asMap.schema, asList), subkeys: settings}
}

// ruleEntries reads a list of rules as a map whose keys have no value.
func (d *decoder) ruleEntries(name string, node *yaml.Node) []entry {
	asMap := &yaml.Node{Kind: yaml.MappingNode}
	for _, item := range items(node) {
		if item.Kind == yaml.MappingNode {
			asMap.Content = append(asMap.Content, item.Content...)
		} else {
			asMap.Content = append(asMap.Content, item, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"})
		}
	}
	return d.entries(name, asMap, normalize)
}

func (d *decoder) decodeCheck(name string, e entry, keys binding, check *audit.Check) {
	mistakesBefore := len(d.mistakes)
	if !isEmpty(e.value) {
		keys.decode(d, name, e.value)
	}

	isGiven := len(check.Keys)+len(check.Zones)+len(check.That) > 0
	if check.Required && !isGiven && len(d.mistakes) == mistakesBefore {
		d.fail(e.key, "%s needs %s: write %s: {%[2]s: [...]}", name, check.Parameter.Key, e.name)
	}
}

func checkKeys(check *audit.Check) []setting {
	keys := []setting{
		key("severity", "Whether a finding fails the run", one(&check.Severity, oneOf(audit.Fail, audit.Warn))),
	}
	if check.Parameter.Key != "" {
		keys = append(keys, key(check.Parameter.Key, check.Parameter.Help, argument(check)))
	}
	return keys
}

// argument binds the value of a rule's parameter.
func argument(check *audit.Check) binding {
	switch check.Parameter {
	case audit.Allow:
		return listOrNone(&check.Allow, portRange)
	case audit.Keys:
		return list(&check.Keys, nonEmptyString)
	case audit.Zones:
		return list(&check.Zones, zone)
	case audit.That:
		return conditions(&check.That, auditing)
	}
	return one(&check.Number, number(0, 36500))
}

var portRangePattern = regexp.MustCompile(`^(tcp|udp)/(\d{1,5})(?:-(\d{1,5}))?$`)

var portRange = scalarType[models.PortRange]{
	schema:      suggesting([]string{"tcp/22", "udp/51820", "tcp/8000-8100"}),
	hasNoCommas: true,
	parse: func(word string) (models.PortRange, error) {
		parts := portRangePattern.FindStringSubmatch(normalize(word))
		if parts == nil {
			return models.PortRange{}, fmt.Errorf("%s is not a port; write tcp/22, or udp/5000-5100", text.Quote(word))
		}

		first, _ := strconv.Atoi(parts[2])
		last, err := strconv.Atoi(parts[3])
		if err != nil {
			last = first
		}
		if first < 1 || last < first || last > models.MaxPort {
			return models.PortRange{}, fmt.Errorf("%s is not a range of ports from 1 to %d", text.Quote(word), models.MaxPort)
		}
		return models.PortRange{Protocol: models.Protocol(parts[1]), First: first, Last: last}, nil
	},
}
