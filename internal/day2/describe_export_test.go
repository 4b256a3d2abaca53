package day2

import (
	"testing"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/value"
)

// ForEachExample runs each module's example. It is exported for the test that imports packaging, which imports day2.
func ForEachExample(t *testing.T, check func(t *testing.T, module string, result value.Map)) {
	forEachModule(t, func(w *world, module catalog.Module, options string) {
		check(w.t, module.Name, w.expect(module.Writes(), module.Name, options))
	})
}
