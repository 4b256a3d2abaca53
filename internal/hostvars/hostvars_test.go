package hostvars

import (
	"slices"
	"testing"

	"scw-inventory/internal/models"
)

// The output is byte for byte the same from one release to the next, and from a snapshot, which sorts.
func TestTheTableIsSorted(t *testing.T) {
	if !slices.IsSorted(Names()) {
		t.Error(Names())
	}
}

func TestNothingOptInIsSetUnasked(t *testing.T) {
	machine := &models.Machine{Product: models.Instance, ID: "a", Zone: "fr-par-1", Extras: &models.Extras{}}
	for _, variable := range (Input{Host: &models.Host{Machine: machine}}).Variables() {
		if IsOptIn(variable.Key) {
			t.Errorf("%s is set", variable.Key)
		}
	}
}
