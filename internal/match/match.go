// Package match turns a name into the one thing that has it, or says why it cannot.
package match

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
)

// Candidate is something that a name or an id can stand for.
type Candidate struct {
	ID    string
	Name  string
	Where string // what tells it from a namesake: a zone, a project, a VPC
}

// One returns the only candidate whose name is exactly name.
func One(kind, name string, candidates []Candidate) (Candidate, error) {
	matches, err := All(kind, name, candidates)
	if err != nil {
		return Candidate{}, err
	}
	if len(matches) == 1 {
		return matches[0], nil
	}

	lines := make([]string, len(matches))
	for i, found := range matches {
		lines[i] = fmt.Sprintf("\n  %s  %s", text.Safe(found.ID), text.Safe(found.Where))
	}
	slices.Sort(lines)
	return Candidate{}, fmt.Errorf("more than one %s is named %s; use the id of the one you mean:%s",
		kind, text.Quote(name), strings.Join(lines, ""))
}

// All returns every candidate whose name is exactly name. None is an error that holds the near misses.
func All(kind, name string, candidates []Candidate) ([]Candidate, error) {
	var matches []Candidate
	names := make([]string, len(candidates))
	for i, candidate := range candidates {
		names[i] = candidate.Name
		if candidate.Name == name {
			matches = append(matches, candidate)
		}
	}

	if len(matches) == 0 {
		return nil, fmt.Errorf("no %s is named %s (%d seen)%s", kind, text.Quote(name), len(candidates), Hint(name, names))
	}
	return matches, nil
}
