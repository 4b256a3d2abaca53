package inventory

import (
	"maps"
	"slices"

	"scw-inventory/internal/facts"
)

// checkServices warns, once for all hosts, of the services that could not be given under their names.
func (b *builder) checkServices(kept []*Decision) {
	leftOut := map[string]bool{}
	for _, d := range kept {
		if d.Host.Facts != nil && d.Host.Facts.Services != nil {
			for _, service := range d.Host.Facts.Services.LeftOut {
				leftOut[service] = true
			}
		}
	}

	if len(leftOut) == 0 {
		return
	}

	b.report(Finding{
		Code:     UnnamedService,
		Severity: Warning,
		Title:    "these services are left out of " + facts.ServicesVariable,
		Subjects: slices.Sorted(maps.Keys(leftOut)),
		Fix:      "give each a plain name of its own",
	})
}
