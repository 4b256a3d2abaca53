package cli

import (
	"context"
	"strconv"

	"scw-inventory/internal/config"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/reach"
)

// readAround reads what may stand between the user and these machines. It never fails: what it could not
// read is in unread, and the explanation goes on without it.
func (r *run) readAround(cfg *config.Config, explained []*inventory.Decision) (around *models.Fleet, unread []string) {
	var machines []*models.Machine
	var sources []models.Source
	for _, d := range explained {
		machines = append(machines, d.Host.Machine)

		switch dialled := d.DialledAddress(); {
		case dialled == nil:
		case dialled.Via == nil:
			sources = append(sources, models.SourceSecurityGroups, models.SourceGateways)
		case d.LacksJump():
			sources = append(sources, models.SourceForwards)
		}
	}

	var result providers.Result
	err := r.online(cfg, func(ctx context.Context, plan providers.Plan) (err error) {
		result, err = providers.FetchAround(ctx, plan, machines, sources...)
		return err
	})
	if err != nil {
		return &models.Fleet{}, []string{err.Error()}
	}
	return result.Fleet, providers.FailedError{Failures: result.Failures}.Messages()
}

func routeTo(result *inventory.Result, d *inventory.Decision) reach.Route {
	route := reach.Route{Host: d.Host, Target: d.AnsibleHost(), Address: d.DialledAddress(), Port: 22}
	if composed, isSet := d.Constructed.Variables.Get(models.AnsiblePort); isSet {
		if port, err := strconv.Atoi(expr.Text(composed)); err == nil {
			route.Port = port
		}
	}

	switch {
	case d.UsesBastion():
		route.Bastion = d.Jump.Gateway
	case d.HasJump():
		route.OwnJump = true
	case d.LacksJump() && result.Rules.Address.Bastion && d.Kept():
		route.WhyNoJump = result.WhyNoJump(d)
	}
	return route
}
