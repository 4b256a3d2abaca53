package cli

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/config"
	"scw-inventory/internal/explain"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
)

func (r *run) explain() error {
	if r.fromSnapshot != "" {
		return usage("%s is set, but a snapshot holds no reasons; unset it to explain the live account", snapshotVariable)
	}
	cfg, err := r.loadConfig()
	if err != nil {
		return err
	}
	d, err := r.decide(cfg, false)
	if err != nil {
		return err
	}

	origin := render.Origin{Config: r.describeConfig(cfg), Source: d.source(), Projects: d.projects}
	if r.demo {
		origin.Source = "the sample account (--demo)"
	}

	query := r.operands[0]
	matches, hint := d.Find(query)
	if matches == nil {
		return r.explainNoMachine(cfg, d, origin, hint)
	}
	r.warnOfOtherRefusal(d, matches)

	var explanations []render.Explanation
	err = r.online(cfg, func(ctx context.Context, plan providers.Plan) error {
		explanations = explain.Explainer{Plan: plan, Inventory: d.Result, Origin: origin}.Hosts(ctx, matches)
		return nil
	})
	if err != nil {
		return err
	}
	return r.printExplanations(explanations)
}

// explainNoMachine returns the error for a query that matches no machine. For an address, it says what has it.
func (r *run) explainNoMachine(cfg *config.Config, d decided, origin render.Origin, hint string) error {
	query := r.operands[0]

	var holders, unread []string
	address, notAddress := netip.ParseAddr(query)
	if notAddress == nil {
		err := r.online(cfg, func(ctx context.Context, plan providers.Plan) error {
			holders, unread = explain.Explainer{Plan: plan, Inventory: d.Result}.Address(ctx, address)
			return nil
		})
		if err != nil {
			return err
		}
	}

	for i, failure := range unread {
		unread[i] = "not read: " + strings.ReplaceAll(failure, "\n", "\n  ")
	}

	var message string
	if holders != nil {
		headline := fmt.Sprintf("no machine has the address %s; it belongs to:", address)
		message = withDetails(headline, slices.Concat(holders, unread, d.cacheNote())...)
	} else {
		headline := fmt.Sprintf("no machine has the name, id or address %s (%d found)%s",
			text.Quote(query), len(d.Decisions), hint)
		if notAddress == nil && unread == nil {
			unread = []string{"no load balancer, gateway, database or reserved IP has it either"}
		}

		details := slices.Concat(unread, d.WhereItLooked(), d.cacheNote(), []string{"config: " + origin.Config})
		message = withDetails(headline, details...)
	}

	return errors.New(message)
}

// warnOfOtherRefusal names the first fatal finding that the explanations will not show.
func (r *run) warnOfOtherRefusal(d decided, explained []*inventory.Decision) {
	for _, finding := range d.Findings {
		concerns := func(decision *inventory.Decision) bool { return slices.Contains(decision.Findings, finding) }
		if finding.Severity == inventory.Fatal && !slices.ContainsFunc(explained, concerns) {
			r.warn("--list would refuse: " + finding.Title)
			return
		}
	}
}

func (r *run) printExplanations(explanations []render.Explanation) error {
	if r.format == "json" {
		encoded, err := render.ExplanationsJSON(explanations)
		if err != nil {
			return err
		}
		return r.print(string(encoded))
	}

	return r.print(render.ExplanationsText(explanations, r.style()))
}
