package cache

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"strings"
	"testing"

	"scw-inventory/internal/models"
)

func shapeOf(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice:
		return "[" + shapeOf(t.Elem()) + "]"
	case t.Kind() != reflect.Struct || !strings.HasSuffix(t.PkgPath(), "/models"):
		return t.String()
	}
	var fields []string
	for field := range t.Fields() {
		fields = append(fields, field.Name+" "+shapeOf(field.Type))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

func TestFormatFollowsTheFleet(t *testing.T) {
	const pinned = "format 1, shape 6f704108"
	if got := fmt.Sprintf("format %d, shape %x", format, crc32.ChecksumIEEE([]byte(shapeOf(reflect.TypeFor[models.Fleet]())))); got != pinned {
		t.Errorf("models.Fleet has changed: raise format, then pin %q", got)
	}
}
