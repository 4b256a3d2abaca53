package cache

import (
	"reflect"
	"strings"

	"scw-inventory/internal/models"
)

var fleetType = reflect.TypeFor[models.Fleet]()

// shapeOf spells out a type with all its fields. The fleet's is part of an entry's key: gob reads a
// missing field as empty, without an error, so an entry of another shape must never be found.
func shapeOf(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice:
		return "[" + shapeOf(t.Elem()) + "]"
	case t.Kind() != reflect.Struct || t.PkgPath() != fleetType.PkgPath():
		return t.String()
	}

	var fields []string
	for field := range t.Fields() {
		fields = append(fields, field.Name+" "+shapeOf(field.Type))
	}

	return "{" + strings.Join(fields, ", ") + "}"
}
