package audit

import (
	"maps"
	"slices"

	"scw-inventory/internal/match"
)

// projects is the projects that hold something that was judged.
type projects struct {
	ids    []string            // sorted
	names  map[string]string   // by id
	byName map[string][]string // two organizations may each have a project of one name
	unread error               // why a name is missing
}

func (p *projects) readNames(nameProjects func(ids []string) (map[string]string, error)) {
	p.names, p.unread = nameProjects(p.ids)

	p.byName = map[string][]string{}
	for _, id := range p.ids {
		if name := p.names[id]; name != "" {
			p.byName[name] = append(p.byName[name], id)
		}
	}
}

// label is a project's name if that tells the project from the others, and else its id.
func (p projects) label(id string) string {
	if name := p.names[id]; len(p.byName[name]) == 1 {
		return name
	}
	return id
}

// isOnly tells whether a report can leave the project unsaid.
func (p projects) isOnly(id string) bool { return len(p.ids) == 1 && p.ids[0] == id }

// hint gives the near misses of a name that no project has.
func (p projects) hint(name string) string {
	if len(p.byName[name]) > 0 {
		return ""
	}
	return match.Hint(name, slices.Collect(maps.Keys(p.byName)))
}
