package expr

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"scw-inventory/internal/value"
)

func FuzzParse(f *testing.F) {
	recorded, _ := readAnswers(f)
	for _, c := range slices.Concat(recorded.Expressions, recorded.Templates) {
		f.Add(c.Expr)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, parse := range []func(string) (*Expr, error){Parse, ParseTemplate} {
			e, err := parse(source)
			if err != nil {
				checkMessage(t, err)
				continue
			}
			for _, name := range e.Names() {
				if !strings.Contains(e.String(), name.Name) {
					t.Errorf("%q is not in the source", name.Name)
				}
			}
		}
	})
}

// FuzzEval varies the expression, and the text of the variable that most seeds read.
func FuzzEval(f *testing.F) {
	recorded, base := readAnswers(f)
	for _, c := range slices.Concat(recorded.Expressions, recorded.Templates) {
		f.Add(c.Expr, "Api-07.é")
	}
	for _, source := range []string{"zone | regex_replace(name, name)", "zone | regex_search('(a)', name)", "name % (1, 'a')", "name.format(1, 'a')"} {
		f.Add(source, `(\d+)%5d{:>3}\1`)
	}
	f.Fuzz(func(t *testing.T, source, name string) {
		scope := append(variables{{Key: "name", Value: value.String(name)}}, base...)
		for _, parse := range []func(string) (*Expr, error){Parse, ParseTemplate} {
			e, err := parse(source)
			if err != nil {
				continue
			}
			got, err := e.Eval(scope)
			if err != nil {
				checkMessage(t, err)
				continue
			}
			checkResult(t, got, utf8.ValidString(name))
			if again, err := e.Eval(scope); err != nil || Text(got) != Text(again) {
				t.Errorf("first %v, then %v, %v", got, again, err)
			}
		}
	})
}

func checkMessage(t *testing.T, err error) {
	t.Helper()
	if message := err.Error(); message == "" || strings.ContainsAny(message, "\r\n\x1b") {
		t.Errorf("the message %q is not one plain line", message)
	}
}

func checkResult(t *testing.T, v value.Value, validText bool) {
	switch v := v.(type) {
	case value.Null, value.Bool, value.Int:
	case value.String:
		if validText && !utf8.ValidString(string(v)) {
			t.Errorf("%q is not valid UTF-8", v)
		}
	case value.Float:
		if math.IsInf(float64(v), 0) || math.IsNaN(float64(v)) {
			t.Errorf("%v is not finite", v)
		}
	case value.List:
		for _, item := range v {
			checkResult(t, item, validText)
		}
	case value.Map:
		seen := map[string]bool{}
		for _, entry := range v {
			if seen[entry.Key] {
				t.Errorf("the key %q is there twice", entry.Key)
			}
			seen[entry.Key] = true
			checkResult(t, entry.Value, validText)
		}
	default:
		t.Errorf("the result holds a %T", v)
	}
}
