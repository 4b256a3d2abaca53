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
	jsonv1 "github.com/go-json-experiment/json/v1"

	"scw-inventory/internal/text"
)

// Replies are read with the Go team's mirror of encoding/json/v2, which is standard from Go 1.27.
// Decoding is most of a run's CPU, and encoding/json scans each byte twice.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

var errNotJSON = errors.New("the reply is not complete JSON")

const noTotal = -1

func decodeJSON(body []byte, target any) error {
	return withoutBody(json.Unmarshal(body, target, lenient))
}

// decodeBestEffort carries on past a field of the wrong type.
func decodeBestEffort(body []byte, target any) error {
	return json.Unmarshal(body, target, lenient, jsonv1.ReportErrorsWithLegacySemantics(true))
}

// decodePage finds the collection under key and gives it to decodeItems. It returns the total from
// the body or the header, whichever is higher.
func decodePage(body []byte, header http.Header, key string, decodeItems func(*jsontext.Decoder) error) (int, error) {
	total := noTotal
	if counted, err := strconv.ParseUint(header.Get("X-Total-Count"), 10, 62); err == nil {
		total = int(counted)
	}

	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), lenient)
	opening, err := decoder.ReadToken()
	if err != nil || opening.Kind() != '{' {
		return 0, errNotJSON
	}

	var hasItems, hasNull bool
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return 0, errNotJSON
		}

		field := token.String()
		isNull := decoder.PeekKind() == 'n'
		switch {
		case field == key && !isNull:
			hasItems = true
			err = decodeItems(decoder)
		case field == "total_count" && !isNull:
			var counted int
			err = withoutBody(json.UnmarshalDecode(decoder, &counted))
			total = max(total, counted)
		default:
			hasNull = hasNull || field == key
			err = withoutBody(decoder.SkipValue())
		}

		if err != nil {
			return 0, err
		}
	}

	if !atEnd(decoder) {
		return 0, errNotJSON
	}

	isEmpty := hasNull && total == 0
	if !hasItems && !isEmpty {
		return 0, fmt.Errorf("the reply holds no list of %s", key)
	}

	return total, nil
}

// atEnd reads the closing brace, and tells whether nothing follows it.
func atEnd(decoder *jsontext.Decoder) bool {
	if _, err := decoder.ReadToken(); err != nil {
		return false
	}

	_, err := decoder.ReadToken()

	return errors.Is(err, io.EOF)
}

// decodeList stops at the first item that check refuses, so that a reply of many empty ones costs nothing.
func decodeList[T any](decoder *jsontext.Decoder, key string, check func(*T) error) ([]T, error) {
	const maxItems = 1000 * pageSize

	var items []T
	if decoder.PeekKind() != '[' {
		return nil, withoutBody(json.UnmarshalDecode(decoder, &items))
	}

	if _, err := decoder.ReadToken(); err != nil {
		return nil, errNotJSON
	}

	for decoder.PeekKind() != ']' {
		if len(items) == maxItems {
			return nil, fmt.Errorf("one page holds more than %d %s", maxItems, key)
		}

		items = append(items, *new(T))
		item := &items[len(items)-1]
		if err := json.UnmarshalDecode(decoder, item); err != nil {
			return nil, withoutBody(err)
		}

		if err := check(item); err != nil {
			return nil, err
		}
	}

	_, err := decoder.ReadToken()

	return items, withoutBody(err)
}

// LimitError is for an item's own decoder to return. Its text is ours, and so is shown.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// withoutBody drops the decoder's own text, which quotes the body.
func withoutBody(err error) error {
	if err == nil {
		return nil
	}

	if limit, ok := errors.AsType[LimitError](err); ok {
		return limit
	}

	mistyped, ok := errors.AsType[*json.SemanticError](err)
	if ok && !errors.As(err, new(*jsontext.SyntacticError)) {
		return fmt.Errorf("the reply does not have the expected shape at %s", text.Quote(string(mistyped.JSONPointer)))
	}

	return errNotJSON
}
