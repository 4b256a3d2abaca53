// Package history says who changed which machine, from the events of Audit Trail.
package history

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// History is the changes to show, newest first.
type History struct {
	Changes  []Change
	Warnings []string
}

// Change is an event, with the name that the reader knows its machine by.
type Change struct {
	models.Event
	Machine string // may be ""
	// HasNamesake is set when the name could be taken for another machine's. A rebuilt host has no namesake.
	HasNamesake bool
}

// Of returns the history of every machine.
func Of(decided *inventory.Result, trail models.Trail) History {
	return History{
		Changes:  changesOf(decided.Decisions, trail.Events),
		Warnings: describeUnrecorded(decided.Decisions, trail),
	}
}

// OfHost returns the history of the machines that have or had this name or id, or that have this address.
func OfHost(decided *inventory.Result, trail models.Trail, host string) (History, error) {
	living, _ := decided.Find(host)
	unrecorded := describeUnrecorded(living, trail)
	isRecorded := func(d *inventory.Decision) bool { return whyUnrecorded(d.Host, trail) == "" }
	if len(living) > 0 && !slices.ContainsFunc(living, isRecorded) {
		return History{}, errors.New(strings.Join(unrecorded, "\n"))
	}

	ids := idsOf(host, living, decided.Decisions, trail.Events)
	if len(ids) == 0 {
		return History{}, notFound(host, decided.Decisions, trail)
	}

	changes := slice.Filter(changesOf(decided.Decisions, trail.Events), func(c Change) bool { return ids[c.MachineID] })
	return History{Changes: changes, Warnings: unrecorded}, nil
}

// idsOf returns the machines that host stands for. living is the machines that the inventory found for it.
func idsOf(host string, living, all []*inventory.Decision, events []models.Event) map[string]bool {
	type nameInProject struct{ name, project string }

	ids := map[string]bool{}
	hasSuccessor := map[nameInProject]bool{}
	for _, d := range living {
		ids[d.Host.ID] = true

		// An event has no inventory name. So a rebuilt host's predecessor is found by Scaleway's name and the project.
		if (host == d.Name || host == d.Naming.Name) && host != d.Host.ID {
			hasSuccessor[nameInProject{d.Host.Name, d.Host.ProjectID}] = true
		}
	}

	exists := byID(all)
	for _, event := range events {
		wasRebuilt := exists[event.MachineID] == nil && hasSuccessor[nameInProject{event.MachineName, event.ProjectID}]
		if wasRebuilt || event.MachineName == host || strings.EqualFold(event.MachineID, host) {
			ids[event.MachineID] = true
		}
	}
	return ids
}

func byID(decisions []*inventory.Decision) map[string]*inventory.Decision {
	found := make(map[string]*inventory.Decision, len(decisions))
	for _, d := range decisions {
		found[d.Host.ID] = d
	}
	return found
}

func notFound(host string, decisions []*inventory.Decision, trail models.Trail) error {
	var names []string
	for _, d := range decisions {
		names = append(names, cmp.Or(d.Name, d.Host.Name), d.Host.Name, d.Host.ID)
	}
	for _, event := range trail.Events {
		names = append(names, cmp.Or(event.MachineName, event.MachineID), event.MachineID)
	}

	const advice = "\n  for a machine that was deleted earlier, look further back with --since"
	hint := match.Hint(host, names)
	return fmt.Errorf("no machine and no event has the name, id or address %s%s%s", text.Quote(host), hint, advice)
}

// whyUnrecorded is "" for a machine that Audit Trail covers.
func whyUnrecorded(host *models.Host, trail models.Trail) string {
	switch {
	case host.Product == models.Dedibox:
		return "Audit Trail does not cover Dedibox"
	case slices.Contains(trail.Unrecorded, host.Region()):
		return "Audit Trail is not offered in " + host.Region()
	}
	return ""
}

func describeUnrecorded(decisions []*inventory.Decision, trail models.Trail) []string {
	names := map[string][]string{} // by reason
	for _, d := range decisions {
		if reason := whyUnrecorded(d.Host, trail); reason != "" {
			names[reason] = append(names[reason], cmp.Or(d.Name, d.Host.Name, d.Host.ID))
		}
	}

	var messages []string
	for reason, machines := range names {
		slices.Sort(machines)
		messages = append(messages, reason+"\n  so there is no history of "+text.Safe(text.Some(machines)))
	}
	slices.Sort(messages)
	return messages
}
