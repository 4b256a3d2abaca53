package cli

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/inventory"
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
	matches, hint := d.Answering(r.operands[0])
	if matches == nil {
		return fmt.Errorf("no machine has the name, id or address %s (%d found)%s%s",
			text.Quote(r.operands[0]), len(d.Decisions), hint, d.whereItLooked())
	}
	source := d.source()
	if r.demo {
		source = "the sample account (--demo)"
	}
	explanations := make([]render.Explanation, len(matches))
	shown := map[*inventory.Finding]bool{}
	for i, decision := range matches {
		explanations[i] = render.Explain(decision, d.Rules, source)
		for _, finding := range decision.Findings {
			shown[finding] = true
		}
	}
	if i := slices.IndexFunc(d.Findings, func(f *inventory.Finding) bool { return f.Fatal && !shown[f] }); i >= 0 {
		r.warn("--list would refuse: " + d.Findings[i].Title)
	}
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
