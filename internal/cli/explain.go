package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/reach"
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

	origin := render.Origin{Config: r.describeConfig(cfg), Source: d.source()}
	if r.demo {
		origin.Source = "the sample account (--demo)"
	}

	query := r.operands[0]
	matches, hint := d.Find(query)
	if matches == nil {
		notFound := fmt.Sprintf("no machine has the name, id or address %s (%d found)%s",
			text.Quote(query), len(d.Decisions), hint)
		details := slices.Concat(d.WhereItLooked(), d.cacheNote(), []string{"config: " + origin.Config})
		return errors.New(withDetails(notFound, details...))
	}
	r.warnOfOtherRefusal(d, matches)

	around, unread := r.readAround(cfg, matches)
	explanations := make([]render.Explanation, len(matches))
	for i, decision := range matches {
		route := routeTo(d.Result, decision)
		explanations[i] = render.Explain(d.Result, decision, origin)
		explanations[i].Reach = render.ExplainReach(route, reach.Check(route, around), unread)
	}
	return r.printExplanations(explanations)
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

	screens := make([]string, len(explanations))
	for i, explanation := range explanations {
		screens[i] = explanation.Text(r.style())
	}
	return r.print(strings.Join(screens, "\n"))
}
