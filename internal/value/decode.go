package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
)

// Decode reads one JSON value. Its maps are sorted by key.
func Decode(data []byte) (Value, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the JSON value")
	}
	return convert(decoded)
}

// UnmarshalJSON reads a JSON object.
func (m *Map) UnmarshalJSON(data []byte) error {
	decoded, err := Decode(data)
	if err != nil {
		return err
	}
	object, ok := decoded.(Map)
	if !ok {
		return errors.New("a map was expected, not a " + decoded.Kind())
	}
	*m = object
	return nil
}

func convert(decoded any) (v Value, err error) {
	switch decoded := decoded.(type) {
	case bool:
		return Bool(decoded), nil
	case string:
		return String(decoded), nil
	case json.Number:
		if whole, err := decoded.Int64(); err == nil {
			return Int(whole), nil
		}
		number, err := decoded.Float64()
		if err != nil {
			return nil, errors.New("a number is out of range")
		}
		return Float(number), nil
	case []any:
		list := make(List, len(decoded))
		for i, item := range decoded {
			if list[i], err = convert(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	case map[string]any:
		object := make(Map, 0, len(decoded))
		for key, item := range decoded {
			if v, err = convert(item); err != nil {
				return nil, err
			}
			object = append(object, Entry{key, v})
		}
		slices.SortFunc(object, byKey)
		return object, nil
	}
	return Null{}, nil
}
