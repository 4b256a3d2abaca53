package expr

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

type variables value.Map

func (v variables) Lookup(name string) (value.Value, bool) { return value.Map(v).Get(name) }

// ordered reads JSON and keeps what encoding/json loses: the order of keys, and 2.0 apart from 2.
type ordered struct{ value.Value }

func (o *ordered) UnmarshalJSON(data []byte) (err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	o.Value, err = decodeValue(decoder)
	return err
}

func decodeValue(decoder *json.Decoder) (value.Value, error) {
	token, err := decoder.Token()
	switch token := token.(type) {
	case bool:
		return value.Bool(token), nil
	case string:
		return value.String(token), nil
	case json.Number:
		if strings.ContainsAny(token.String(), ".eE") {
			f, err := token.Float64()
			return value.Float(f), err
		}
		n, err := token.Int64()
		return value.Int(n), err
	case json.Delim:
		items := value.List{}
		for decoder.More() {
			item, err := decodeValue(decoder)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		if _, err := decoder.Token(); err != nil || token == '[' {
			return items, err
		}
		return pyvalue.MapOf(items)
	}
	return value.Null{}, err
}

// An answer is what ansible-core 2.20 makes of an expression.
type answer struct {
	Expr  string
	Value ordered
	// Error is "undefined" or "other" when Ansible gives no value.
	Error string
	// Since219 marks an answer that 2.14 does not give. Templating was rewritten in 2.19.
	Since219 bool `json:"since_2_19"`
}

type answers struct {
	Variables   json.RawMessage
	Expressions []answer
	Templates   []answer
}

func readAnswers(t testing.TB) (answers, variables) {
	t.Helper()
	data, err := os.ReadFile("testdata/answers.json")
	if err != nil {
		t.Fatal(err)
	}
	var recorded answers
	if err := json.Unmarshal(data, &recorded); err != nil {
		t.Fatal(err)
	}
	var scope ordered
	if err := json.Unmarshal(recorded.Variables, &scope); err != nil {
		t.Fatal(err)
	}
	return recorded, variables(scope.Value.(value.Map))
}

func evaluate(parse func(string) (*Expr, error), source string, scope Scope) (value.Value, error) {
	e, err := parse(source)
	if err != nil {
		return nil, err
	}
	return e.Eval(scope)
}
