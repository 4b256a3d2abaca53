package expr

import (
	"errors"
	"strings"
	"testing"

	"scw-inventory/internal/value"
)

const chaining = "add ansible.builtin.constructed as a second source"

func wantError(t *testing.T, source string, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("%.80s: no error, want %q", source, parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%.80s: %q lacks %q", source, err, part)
		}
	}
}

func TestParseRefusesWhatIsNotSupported(t *testing.T) {
	for source, want := range map[string]string{
		"name | lowr":                           `did you mean "lower"?`,
		"name | ansible.builtin.uper":           `did you mean "upper"?`,
		"name | ansible.utils.ipaddr":           `the filter "ansible.utils.ipaddr"`,
		"false and name | b64encode":            `the filter "b64encode"`,
		"name is defind":                        `"defined"`,
		"name.startwith('a')":                   `"startswith"`,
		"lookup('env', 'HOME')":                 `the function "lookup"`,
		"name['upper']()":                       `calling "name['upper']"`,
		"name | default(omit)":                  `"omit"`,
		"self":                                  `"self"`,
		"tags | sort(revers=true)":              `did you mean "reverse"?`,
		"labels.get('a', default=1)":            `the keyword "default" of "get"`,
		"name.startswith('a', 1)":               "at most 1",
		"dict(**labels)":                        "unpacking",
		"dict(self=1)":                          `the keyword "self"`,
		"tags | map('uper')":                    `did you mean "upper"?`,
		"tags | map(name)":                      "quoted string",
		"tags | select('mach', 'a')":            `"match"`,
		"nets | selectattr('name', 'equal', 1)": `"equalto"`,
		"{1: 'a'}":                              "an integer as the key",
		`'\N{DASH}'`:                            "double the backslash",
		"name | regex_search('(?<=a)b')":        "look-behind",
		"name is match('a(?!b)')":               "look-ahead",
		`tags | select('search', '(a)\\1')`:     "back-reference",
		"name is match('(?P<a>.)(?P=a)')":       "back-reference",
		"name is match('a*+')":                  "possessive",
		"name is match('(a*)*')":                "can be empty",
		"name is match('(?x) a')":               "the group",
		`name is match('\\pL')`:                 `the escape \p`,
		"name is match('a{1001}')":              "repeat count",
		"name is match('ſ', ignorecase=true)":   "ignoring the case",
	} {
		_, err := Parse(source)
		wantError(t, source, err, want, chaining)
	}
}

func TestParseExplainsMistakes(t *testing.T) {
	for source, want := range map[string]string{
		" ":                                  "empty",
		"{{ name }}":                         "drop the {{ }} braces",
		"web-{{ name }}":                     "drop the {{ }} braces",
		"name ==":                            "ends where it needs a value",
		"'é' zone":                           `unexpected "zone" at character 5`,
		"on && on":                           `"and", "or" and "not"`,
		"me@example":                         "put text in quotes",
		"[1 2]":                              `expected "," or "]"`,
		"'open":                              "no closing quote",
		`'\x4'`:                              "2 hexadecimal digits",
		`'\ud800'`:                           "4 hexadecimal digits",
		"\xff":                               "utf-8",
		"labels.items":                       "['items']",
		"a is defined if b else c":           "parentheses",
		"name | replace('a')":                `needs the argument "new"`,
		"name | replace('a', 'b', old='c')":  "given twice",
		"dict(a=1, a=2)":                     "given twice",
		"dict(a=1, 2)":                       "name=value",
		"tags | map":                         "attribute=",
		"name | format(1, a=2)":              "not both",
		"name | format(value=2)":             "another name",
		`name | regex_replace('a', '\\1')`:   "group that the pattern lacks",
		"name | regex_search('(a)', 1)":      "does not name a group",
		"name is match('(?P<a>.)(?P<a>.)')":  "two groups",
		"name is match('[a')":                "never closed",
		"9223372036854775808":                "64 bits",
		"1e999":                              "not finite",
		"name is regex('a', match_type='x')": "fullmatch",
	} {
		_, err := Parse(source)
		wantError(t, source, err, want)
	}
}

func TestParseTemplateRefusesStatements(t *testing.T) {
	for _, source := range []string{"{% if on %}a{% endif %}", "{{ name }}{# note #}", "#jinja2:trim_blocks:False\n", "{{ name | lowr }}"} {
		_, err := ParseTemplate(source)
		wantError(t, source, err, chaining)
	}
}

// Ansible has an answer for each of these. An error is the only other outcome allowed.
func TestEvalFailsWhereItCannotMatchAnsible(t *testing.T) {
	_, scope := readAnswers(t)
	for source, want := range map[string]string{
		"9223372036854775807 + 1":          "64 bits",
		"-9223372036854775807 - 2":         "64 bits",
		"-(-9223372036854775807 - 1)":      "64 bits",
		"(-9223372036854775807 - 1) // -1": "64 bits",
		"4294967296 * 4294967296":          "64 bits",
		"2 ** 63":                          "64 bits",
		"'9223372036854775808' | int":      "64 bits",
		"1e19 | int":                       "64 bits",
		"1e308 * 10":                       "not finite",
		"'nan' | float":                    "not finite",
		"2 ** -1":                          "negative exponent",
		"ratio ** 2":                       "a float",
		"'٣' | int":                        "0 to 9",
		"'²'.isdigit()":                    "0 to 9",
		"'11' | int(base=3)":               "base",
		"'ﬁ' | upper":                      "upper case",
		`['\U000e0fff'] | string`:          "version of unicode",
		"{port: 1}":                        "key of a map",
		"port.real":                        "python's own attribute",
		"machine['keys'] is defined":       ".get()",
		"range is defined":                 "function of ansible",
		"tags.count('api')":                "select('eq', x)",
		"'%g' % ratio":                     "the format",
		"'{0[0]}'.format(tags)":            "the field",
		"'{:,}'.format(port)":              "the format",
		"[1] | intersect([1.0])":           "either",
		"line is search('two$')":           "line break",
		`accent is search('\\bx')`:         "not ascii",
		"accent is search('(?i)i')":        "ignoring the case",
		"'a' | regex_replace('a??', 'x')":  "prefers an empty match",
		"'ba' | regex_findall('b|a??')":    "prefers an empty match",
		"name is search('(?<=a)' ~ zone)":  "look-behind",
		"[1, absent] | max | default(1)":   "undefined",
	} {
		e, err := Parse(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
			continue
		}
		_, err = e.Eval(scope)
		wantError(t, source, err, want)
	}
}

func TestUndefinedIsNamed(t *testing.T) {
	_, scope := readAnswers(t)
	for source, want := range map[string]string{
		"absent.a.b":                   `"absent" is undefined`,
		"name ~ labels.team | upper":   `"labels.team" is undefined`,
		"{'a': [tags[9]]}":             `"tags[9]" is undefined`,
		"nets[2].ips | first":          `"nets[2].ips | first" is undefined`,
		"nets | map(attribute='vlan')": `"vlan" is undefined`,
		"1 if empty":                   `"1 if empty" is undefined; add an else`,
	} {
		if _, err := evaluate(Parse, source, scope); !errors.Is(err, ErrUndefined) || err.Error() != want {
			t.Errorf("%s: %v, want %s", source, err, want)
		}
	}
	for _, source := range []string{"name + 1", "port | length | default(1)", "1 / 0", "nets | items2dict", "'a' * 10**9"} {
		if _, err := evaluate(Parse, source, scope); err == nil || errors.Is(err, ErrUndefined) {
			t.Errorf("%s: %v, want another error than undefined", source, err)
		}
	}
}

func TestErrorsQuoteHostData(t *testing.T) {
	scope := variables{{Key: "tag", Value: value.String("%\x1b[2J{\n" + strings.Repeat("x", 1000))}}
	for _, source := range []string{"tag % 1", "[].index(tag)", "'a' is match(tag)", "[{}] | map(attribute=tag)", "{} | combine(list_merge=tag)"} {
		_, err := evaluate(Parse, source, scope)
		wantError(t, source, err, `\x1b[2J{\n`)
		if err != nil && (strings.ContainsAny(err.Error(), "\x1b\n") || len(err.Error()) > 500) {
			t.Errorf("%s: %q", source, err)
		}
	}
}

func TestAVariableHidesAFunction(t *testing.T) {
	scope := variables{{Key: "namespace", Value: value.String("shop")}, {Key: "dict", Value: value.Int(1)}}
	if got, err := evaluate(Parse, "namespace", scope); got != value.String("shop") {
		t.Errorf("namespace = %v, %v", got, err)
	}
	_, err := evaluate(Parse, "dict(a=1)", scope)
	wantError(t, "dict(a=1)", err, "hides the function")
}
