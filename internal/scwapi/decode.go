package scwapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
)

var errNotJSON = errors.New("the reply is not complete JSON")

const noTotal = -1

// page is one reply of a listing.
type page[T Item] struct {
	items []T
	total int
}

func decodeJSON(body []byte, target any) error {
	return reworded(json.Unmarshal(body, target))
}

// decodePage reads the list under key, and the total from the body or else the header.
func decodePage[T Item](body []byte, header http.Header, key string) (page[T], error) {
	decoded := page[T]{total: noTotal}
	if total, err := strconv.ParseUint(header.Get("X-Total-Count"), 10, 62); err == nil {
		decoded.total = int(total)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return decoded, errNotJSON
	}
	listed := false
	for decoder.More() {
		field, err := decoder.Token()
		switch {
		case err != nil:
		case field == key:
			listed, err = true, decoder.Decode(&decoded.items)
		case field == "total_count":
			err = decoder.Decode(&decoded.total)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return decoded, reworded(err)
		}
	}
	if _, err := decoder.Token(); err != nil {
		return decoded, errNotJSON
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return decoded, errNotJSON
	}
	return decoded, decoded.check(key, listed)
}

func (p page[T]) check(key string, listed bool) error {
	if !listed || (p.items == nil && p.total != 0) || p.total < noTotal {
		return fmt.Errorf("the reply holds no list of %s", key)
	}
	for _, item := range p.items {
		if item.Key() == "" {
			return fmt.Errorf("one of the reply's %s has no id", key)
		}
	}
	return nil
}

// reworded drops the decoder's own text, which quotes the body.
func reworded(err error) error {
	if err == nil {
		return nil
	}
	_, broken := errors.AsType[*json.SyntaxError](err)
	if broken || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errNotJSON
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mistyped.Field != "" {
		return fmt.Errorf("the reply's field %s is not of the expected type", mistyped.Field)
	}
	return errors.New("the reply does not have the expected shape")
}
