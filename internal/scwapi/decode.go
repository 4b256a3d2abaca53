package scwapi

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/text"
)

// Replies are read with the Go team's mirror of encoding/json/v2, which is standard from Go 1.27.
// Decoding is most of a run's CPU, and encoding/json scans each byte twice.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

var errNotJSON = errors.New("the reply is not complete JSON")

const noTotal = -1

// page is one reply of a listing.
type page[T Item] struct {
	items []T
	total int
}

func decodeJSON(body []byte, target any) error {
	return reworded(json.Unmarshal(body, target, lenient))
}

// decodePage reads the list under key, and the total from the body or the header, whichever is higher.
func decodePage[T Item](body []byte, header http.Header, key string) (page[T], error) {
	decoded := page[T]{total: noTotal}
	if total, err := strconv.ParseUint(header.Get("X-Total-Count"), 10, 62); err == nil {
		decoded.total = int(total)
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), lenient)
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '{' {
		return decoded, errNotJSON
	}
	listed := false
	for {
		field, err := decoder.ReadToken()
		switch {
		case err != nil:
		case field.Kind() == '}':
			if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
				return decoded, errNotJSON
			}
			return decoded, decoded.check(key, listed)
		case field.String() == key:
			if listed = true; decoder.PeekKind() != '[' {
				err = json.UnmarshalDecode(decoder, &decoded.items)
			} else if decoded.items, err = decodeItems[T](decoder, key); err != nil {
				return decoded, err
			}
		case field.String() == "total_count" && decoder.PeekKind() != 'n':
			var total int
			err = json.UnmarshalDecode(decoder, &total)
			decoded.total = max(decoded.total, total)
		default:
			err = decoder.SkipValue()
		}
		if err != nil {
			return decoded, reworded(err)
		}
	}
}

func (p page[T]) check(key string, listed bool) error {
	if !listed || (p.items == nil && p.total != 0) {
		return fmt.Errorf("the reply holds no list of %s", key)
	}
	return nil
}

// decodeItems stops at the first bad item, so that a reply of a million empty ones costs nothing.
func decodeItems[T Item](decoder *jsontext.Decoder, key string) ([]T, error) {
	const mostItems = 1000 * pageSize
	items := []T{}
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		items = append(items, *new(T))
		item := &items[len(items)-1]
		switch err = json.UnmarshalDecode(decoder, item); {
		case err != nil:
		case (*item).Key() == "":
			return nil, fmt.Errorf("one of the reply's %s has no id", key)
		case len(items) > mostItems:
			return nil, fmt.Errorf("one page holds more than %d %s", mostItems, key)
		}
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return items, reworded(err)
}

// reworded drops the decoder's own text, which quotes the body.
func reworded(err error) error {
	if err == nil {
		return nil
	}
	if mistyped, ok := errors.AsType[*json.SemanticError](err); ok && !errors.As(err, new(*jsontext.SyntacticError)) {
		return fmt.Errorf("the reply does not have the expected shape at %s", text.Quote(string(mistyped.JSONPointer)))
	}
	return errNotJSON
}
