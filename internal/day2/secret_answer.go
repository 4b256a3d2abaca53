package day2

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/text"
)

// secretAnswer returns what the lookup gives for a secret's value. An error continues a sentence about the
// secret, and holds no part of the value: a decoder's own error would.
func secretAnswer(payload []byte, field, encoding string) (string, error) {
	if field != "" {
		var err error
		payload, err = fieldOfSecret(payload, field)
		if err != nil {
			return "", err
		}
	}

	if encoding == "base64" {
		return base64.StdEncoding.EncodeToString(payload), nil
	}
	if !utf8.Valid(payload) {
		return "", errors.New("is not UTF-8 text; give encoding='base64'")
	}
	return string(payload), nil
}

// fieldOfSecret returns a text without its quotes, and any other value as the secret spells it.
func fieldOfSecret(payload []byte, name string) ([]byte, error) {
	const byteOrderMark = "\ufeff"

	var fields map[string]jsontext.Value
	if json.Unmarshal(bytes.TrimPrefix(payload, []byte(byteOrderMark)), &fields) != nil {
		return nil, errors.New("is not a JSON object that has each field once, so key cannot be used")
	}

	field, exists := fields[name]
	switch {
	case !exists:
		return nil, fmt.Errorf("has no field %s; %s", text.Quote(name), listFields(fields))
	case field.Kind() == 'n':
		return nil, fmt.Errorf("has null in its field %s", text.Quote(name))
	case field.Kind() == '"':
		return jsontext.AppendUnquote(nil, field)
	}
	return field, nil
}

func listFields(fields map[string]jsontext.Value) string {
	if len(fields) == 0 {
		return "it has none"
	}

	var names []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		names = append(names, text.Quote(name))
	}
	return "its fields are " + strings.Join(names, ", ")
}
