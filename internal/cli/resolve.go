package cli

import (
	"cmp"
	"context"
	"strings"

	"scw-inventory/internal/match"
	"scw-inventory/internal/place"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/text"
)

func (r *run) resolve() error {
	kind := strings.ReplaceAll(strings.ToLower(r.operands[0]), "-", "_")
	name := r.operands[1]
	if err := providers.CheckKind(kind); err != nil {
		return usageError{err}
	}

	cfg, err := r.loadConfig()
	if err != nil {
		return err
	}
	if err := r.narrowScope(&cfg.Scope); err != nil {
		return err
	}

	var id string
	err = r.online(cfg, func(ctx context.Context, plan providers.Plan) (err error) {
		id, err = providers.Resolve(ctx, plan, kind, name)
		return err
	})
	if err != nil {
		return err
	}

	return r.print(id + "\n")
}

// narrowScope puts --zone and --project in place of the config's.
func (r *run) narrowScope(scope *providers.Scope) error {
	if r.zone != "" {
		zone, isZone := place.Parse(r.zone)
		if !isZone {
			hint := cmp.Or(match.Hint(r.zone, place.Zones), "; one looks like fr-par-1")
			return usage("--zone: %s is not a zone%s", text.Quote(r.zone), hint)
		}

		scope.Zones = []string{zone}
		scope.Regions = nil
	}

	if r.project != "" {
		scope.Projects = []string{r.project}
		scope.DefaultProjectOnly = false
	}

	return nil
}
