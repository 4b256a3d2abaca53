package models

import (
	"fmt"
	"testing"
)

func TestLabels(t *testing.T) {
	machine := Machine{Tags: []string{"a=1", "a:1", "b=1", "b=2", "c:x=y", "=v", "plain", DrainTagPrefix + "x"}}
	if got := fmt.Sprint(machine.Labels()); got != "[{a 1} {c:x y}]" {
		t.Error(got)
	}
}

func TestASourceIsOnlyWholeIfEveryAccountReadIt(t *testing.T) {
	var fleet Fleet
	fleet.Add(Fleet{Sources: []SourceState{{SourceIPAM, Denied}, {SourceVPC, Unneeded}}})
	fleet.Add(Fleet{Sources: []SourceState{{SourceIPAM, Read}, {SourceVPC, Read}}})

	for source, want := range map[Source]bool{SourceIPAM: false, SourceVPC: true, SourceGateways: false} {
		if fleet.Has(source) != want {
			t.Errorf("%s: want %v", source, want)
		}
	}
}
