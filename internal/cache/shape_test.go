package cache

import (
	"strings"
	"testing"
)

func TestShapeReachesNestedFields(t *testing.T) {
	shape := shapeOf(fleetType)

	for _, field := range []string{"Machines [[{", "NetworkID string", "Pool [netip.Addr]"} {
		if !strings.Contains(shape, field) {
			t.Errorf("the fleet's shape lacks %q", field)
		}
	}
}
