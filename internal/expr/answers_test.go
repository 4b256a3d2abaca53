package expr

import (
	"errors"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/value"
)

func TestExpressionsGiveAnsiblesAnswers(t *testing.T) {
	recorded, scope := readAnswers(t)
	checkAnswers(t, Parse, recorded.Expressions, scope)
}

func TestTemplatesGiveAnsiblesAnswers(t *testing.T) {
	recorded, scope := readAnswers(t)
	checkAnswers(t, ParseTemplate, recorded.Templates, scope)
}

func checkAnswers(t *testing.T, parse func(string) (*Expr, error), cases []answer, scope Scope) {
	t.Helper()
	if len(cases) == 0 {
		t.Fatal("no cases")
	}
	for _, want := range cases {
		got, err := evaluate(parse, want.Expr, scope)
		switch {
		case want.Error == "" && err != nil:
			t.Errorf("%s: %v", want.Expr, err)
		case want.Error == "":
			if diff := cmp.Diff(want.Value.Value, got); diff != "" {
				t.Errorf("%s (-ansible +ours):\n%s", want.Expr, diff)
			}
		case err == nil:
			t.Errorf("%s = %s, but Ansible fails", want.Expr, Text(got))
		case want.Error == "undefined" && !errors.Is(err, ErrUndefined):
			t.Errorf("%s: %v, want ErrUndefined", want.Expr, err)
		}
	}
}

func TestEvalIsConcurrentAndChangesNothing(t *testing.T) {
	recorded, scope := readAnswers(t)
	_, untouched := readAnswers(t)
	var group sync.WaitGroup
	for _, want := range recorded.Expressions {
		e, err := Parse(want.Expr)
		if err != nil || want.Error != "" {
			continue
		}
		for range 3 {
			group.Go(func() {
				got, err := e.Eval(scope)
				if err != nil || !cmp.Equal(want.Value.Value, got) {
					t.Errorf("%s = %v, %v", e, got, err)
				}
				overwrite(got)
			})
		}
	}
	group.Wait()
	if diff := cmp.Diff(untouched, scope); diff != "" {
		t.Errorf("the variables changed:\n%s", diff)
	}
}

// overwrite does what a caller may do with a result that is its own.
func overwrite(v value.Value) {
	switch v := v.(type) {
	case value.List:
		for i := range v {
			overwrite(v[i])
			v[i] = value.Null{}
		}
	case value.Map:
		for i := range v {
			overwrite(v[i].Value)
			v[i].Value = value.Null{}
		}
	}
}

func BenchmarkEval(b *testing.B) {
	_, scope := readAnswers(b)
	for _, c := range []struct{ name, source string }{
		{"attribute", "machine.disk.gb"},
		{"default", "labels.team | default('none')"},
		{"condition", "'api' in tags and labels.env == 'stage'"},
		{"concatenation", "name | lower ~ '.' ~ zone"},
		{"regex", `name | regex_replace('^(\\w+)-(\\d+).*$', '\\2_\\1')`},
		{"pipeline", "nets | selectattr('name', 'eq', 'front') | map(attribute='ips') | flatten | first"},
	} {
		b.Run(c.name, func(b *testing.B) {
			e, err := Parse(c.source)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := e.Eval(scope); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
