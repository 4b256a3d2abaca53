package cli

import (
	"context"
	"strings"

	"scw-inventory/internal/providers"
)

func (r *run) resolve() error {
	kind, name := strings.ReplaceAll(strings.ToLower(r.operands[0]), "-", "_"), r.operands[1]
	if err := providers.CheckKind(kind); err != nil {
		return usageError{err}
	}
	cfg, err := r.loadConfig()
	if err != nil {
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
