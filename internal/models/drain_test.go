package models

import (
	"net/netip"
	"reflect"
	"testing"
)

func TestDrainOf(t *testing.T) {
	const tag = "scw-drained=fr-par-1/10.0.0.5/b1"
	records := []DrainRecord{{Zone: "fr-par-1", Addr: netip.MustParseAddr("10.0.0.5"), BackendID: "b1"}}

	for name, test := range map[string]struct {
		tags []string
		want Drain
	}{
		"other tags":              {[]string{"web", "scw-held-up", "scw-drained"}, Drain{}},
		"a record":                {[]string{"web", tag}, Drain{Records: records}},
		"a record twice":          {[]string{tag, tag}, Drain{Records: records}},
		"a record and a hold":     {[]string{tag, "scw-held"}, Drain{Records: records, Held: true}},
		"a hold outside any pool": {[]string{"scw-held"}, Drain{Held: true}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := DrainOf(test.tags); !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}

func TestAMalformedRecordIsNotReadButCounts(t *testing.T) {
	for name, tag := range map[string]string{
		"cut short":             "scw-drained=fr-par-1/10.0.0.5",
		"a region":              "scw-drained=fr-par/10.0.0.5/b1",
		"a zone in another way": "scw-drained=PAR1/10.0.0.5/b1",
		"no address":            "scw-drained=fr-par-1/web/b1",
		"a path for an id":      "scw-drained=fr-par-1/10.0.0.5/..",
	} {
		t.Run(name, func(t *testing.T) {
			got := DrainOf([]string{tag})
			if !reflect.DeepEqual(got, Drain{Malformed: []string{tag}}) || !got.IsRecorded() {
				t.Errorf("got %+v", got)
			}
		})
	}
}
