package expr

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/value"
)

func TestLength(t *testing.T) {
	longest := "'" + strings.Repeat("é", limit.Source-2) + "'"
	for _, parse := range []func(string) (*Expr, error){Parse, ParseTemplate} {
		if e, err := parse(longest); err != nil || e.String() != longest {
			t.Errorf("at the limit: %v", err)
		}
		_, err := parse(longest + " ")
		wantError(t, "over the limit", err, "4097 characters")
	}
}

func TestDepth(t *testing.T) {
	for _, around := range [][2]string{{"(", ")"}, {"[", "]"}, {"{'k':", "}"}, {"not ", ""}, {"-", ""}, {"1|d(", ")"}, {"1 if 0 else ", ""}} {
		nest := func(levels int) string {
			return strings.Repeat(around[0], levels) + "1" + strings.Repeat(around[1], levels)
		}
		if _, err := evaluate(Parse, nest(limit.Nesting), variables{}); err != nil {
			t.Errorf("%s at the limit: %v", nest(1), err)
		}
		_, err := Parse(nest(limit.Nesting + 1))
		wantError(t, nest(1), err, "64 levels")
	}
}

func TestLongChains(t *testing.T) {
	for source, want := range map[string]value.Value{
		"0" + strings.Repeat("+1", 2047):         value.Int(2047),
		"1" + strings.Repeat("|d", 2047):         value.Int(1),
		"0" + strings.Repeat(" or 0", 819):       value.Int(0),
		"x" + strings.Repeat(".a", 2040) + "|d":  value.String(""),
		"1" + strings.Repeat("==1", 1365):        value.Bool(true),
		"'a'" + strings.Repeat("|list|join", 99): value.String("a"),
	} {
		if got, err := evaluate(Parse, source, variables{}); got != want {
			t.Errorf("%.20s... = %v, %v", source, got, err)
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	// Each is a few small lists that share their items, and prints as a billion.
	const shared, sharedTuples = "[[[[0] * 1000] * 1000] * 1000]", "((((0,) * 1000,) * 1000,) * 1000,)"
	for _, source := range []string{
		"'a' * 10**9",
		"[0] * 10**18",
		"('a' * 10**9) | default('x')",
		"'ab'" + strings.Repeat("|replace('', 'abcdefgh')", 20),
		"('a' * 10**4) | join('b' * 10**4)",
		"('a' * 3000000) | list",
		"('a' * 1000000).split('a')",
		"('a ' * 500000).split()",
		"'%999999999999999999999d' % 1",
		"'%.999999999f' % 1",
		"'{:999999999}'.format(1)",
		"('{0}' * 10**4).format('a' * 10**4)",
		"('%(a)s' * 10**4) % {'a': 'a' * 10**4}",
		"'1'.zfill(10**9)",
		"('a' * 10**6).strip('b' * 10**5 ~ 'a')",
		shared,
		shared + " | string",
		shared + " ~ ''",
		shared + " | flatten",
		shared + " == " + shared,
		"labels.get(" + sharedTuples + ")",
		"labels[" + sharedTuples + "]",
		shared + " | map('map', 'map', 'map', 'int') | length",
		"([0] * 10**4) | map('replace', '0', 'a' * 10**4) | length",
		"([0] * 10**4) | select('in', [1] * 10**4) | length",
		"([0] * 10**4) | map(attribute='a.' * 10**4) | length",
		"(['a'] * 10**4) | sort(attribute='0,' * 10**4)",
		"([[0]] * 10**4) | difference([[1]] * 10**4)",
		"{'a': [0] * 10**4} | combine({'a': [1] * 10**4}, list_merge='append_rp')",
		"dict([('a', 1)] * 50000)",
		"('a' * 10**5) | regex_replace('a*b|a', '')",
		"('a' * 1000) | regex_replace('', 'b' * 10**5)",
		"('a' * 10**6) is search('(a|b){900}c')",
	} {
		_, scope := readAnswers(t)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := evaluate(Parse, source, scope)
		runtime.ReadMemStats(&after)
		if !errors.Is(err, limit.ErrTooLarge) {
			t.Errorf("%.60s: %v, want %v", source, err, limit.ErrTooLarge)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > 16*limit.Work {
			t.Errorf("%.60s allocated %d bytes", source, used)
		}
	}
}

func TestPatternsAreBounded(t *testing.T) {
	for source, want := range map[string]string{
		`'' is match('\\w' * 65)`:     "64 classes",
		"'' is match('a' * 4097)":     "4096 bytes",
		"'' is match('a{1000}' * 21)": "too much repetition",
	} {
		_, err := evaluate(Parse, source, variables{})
		wantError(t, source, err, want)
	}
}

func TestConstantPatternsAreCompiledOnce(t *testing.T) {
	_, scope := readAnswers(t)
	e, err := Parse(`tags | select('match', '\\w+=') | map('regex_replace', '^\\w+=', '') | first`)
	if err != nil {
		t.Fatal(err)
	}
	allocated := testing.AllocsPerRun(100, func() { _, err = e.Eval(scope) })
	if err != nil || allocated > 40 {
		t.Errorf("%v allocations, %v", allocated, err)
	}
}
