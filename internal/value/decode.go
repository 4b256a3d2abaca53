package value

import (
	"errors"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Decode reads one JSON value. Its maps are sorted by key.
func Decode(data []byte, options ...json.Options) (Value, error) {
	var decoded anyValue
	err := json.Unmarshal(data, &decoded, options...)
	return decoded.Value, err
}

type anyValue struct{ Value }

func (a *anyValue) UnmarshalJSONFrom(decoder *jsontext.Decoder) (err error) {
	a.Value, err = read(decoder)
	return err
}

// UnmarshalJSONFrom reads a JSON object.
func (m *Map) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	decoded, err := read(decoder)
	if err != nil {
		return err
	}

	object, isMap := decoded.(Map)
	if !isMap {
		return errors.New("a map was expected")
	}
	*m = object
	return nil
}

func read(decoder *jsontext.Decoder) (Value, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}

	switch token.Kind() {
	case 't', 'f':
		return Bool(token.Bool()), nil
	case '"':
		return String(token.String()), nil
	case '0':
		if whole, err := strconv.ParseInt(token.String(), 10, 64); err == nil {
			return Int(whole), nil
		}
		number, err := strconv.ParseFloat(token.String(), 64)
		return Float(number), err
	case '[':
		return readList(decoder)
	case '{':
		return readMap(decoder)
	}
	return Null{}, nil
}

func readList(decoder *jsontext.Decoder) (Value, error) {
	list := List{}
	for decoder.PeekKind() != ']' {
		item, err := read(decoder)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}

	_, err := decoder.ReadToken()
	return list, err
}

func readMap(decoder *jsontext.Decoder) (Value, error) {
	object := Map{}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, err
		}

		key := token.String()
		item, err := read(decoder)
		if err != nil {
			return nil, err
		}
		object = append(object, Entry{Key: key, Value: item})
	}

	slices.SortStableFunc(object, byKey)
	object = slices.CompactFunc(object, func(a, b Entry) bool { return a.Key == b.Key })

	_, err := decoder.ReadToken()
	return object, err
}
