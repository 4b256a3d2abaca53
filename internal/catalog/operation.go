package catalog

import (
	"net/url"
	"slices"
	"strings"

	"scw-inventory/internal/scwapi"
)

// Operation is one call of an API, as the SDK's source describes it.
type Operation struct {
	Name   string // the SDK's method
	Method string
	Path   string // with {zone} or {region}, and the ids, in braces
	Query  []Field
	Body   []Field

	Dialect  scwapi.Dialect
	ListKey  string    // the key of the reply's collection, if it has one
	Shape    ListShape // of that collection
	Envelope string    // the key that wraps the reply's one item, if it is wrapped

	ItemFields []string // the keys of that item, or of each item of the collection
}

// ListShape is how a reply holds a collection.
type ListShape int

// The shapes of a collection.
const (
	NoList      ListShape = iota
	ListOfItems           // objects that each have an id
	ListOfRows            // objects with no id, or plain values
	MapOfItems            // objects by name
)

// Field is a query parameter, or a key of a request's body.
type Field struct {
	Name   string
	Type   Type
	List   bool     // it is a list of Type
	Joined bool     // in a query, the list is one value with commas
	Enum   []string // the values of a String, if the API limits them
	Fields []Field  // the keys of an Object
}

// Type is how a field is written in JSON.
type Type int

// The types of a field.
const (
	String Type = iota
	Bool
	Int
	Float
	Milliseconds // a number
	Duration     // a string such as "4s"
	Address
	Prefix
	StringMap
	Object
)

// Fill returns the operation's path in a place. The ids fill its other parameters from the left.
func (o *Operation) Fill(place string, ids ...string) string {
	segments := strings.Split(o.Path, "/")
	for i, segment := range segments {
		switch {
		case segment == "{zone}" || segment == "{region}":
			segments[i] = place
		case strings.HasPrefix(segment, "{"):
			segments[i] = url.PathEscape(ids[0])
			ids = ids[1:]
		}
	}
	return strings.Join(segments, "/")
}

// IDs counts the ids that the operation's path takes.
func (o *Operation) IDs() int {
	places := strings.Count(o.Path, "{zone}") + strings.Count(o.Path, "{region}")
	return strings.Count(o.Path, "{") - places
}

// FieldAt finds a field by its dotted path.
func FieldAt(fields []Field, path string) (Field, bool) {
	name, rest, deeper := strings.Cut(path, ".")
	index := slices.IndexFunc(fields, func(field Field) bool { return field.Name == name })
	switch {
	case index < 0:
		return Field{}, false
	case deeper:
		return FieldAt(fields[index].Fields, rest)
	}
	return fields[index], true
}
