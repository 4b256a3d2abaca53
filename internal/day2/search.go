package day2

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/resolve"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// scope is where an attempt may act on what it finds.
type scope int

const (
	anywhere scope = iota
	hostsProjectOnly
)

// search is what one key has found. The engine's own calls fill it, so judging a key costs no call.
type search struct {
	mayAct scope

	subject      string   // the first thing found, for messages
	projects     []string // of the things found; "" for a resource whose project the API does not show
	foundNothing bool

	// isCommitted is set once the attempt is free to act, or may have written. No other key is tried after that.
	isCommitted atomic.Bool
}

// errElsewhere stops an engine before it acts. The user never sees it.
var errElsewhere = errors.New("the resource is outside the host's project")

// commitToKey is called between finding a resource and acting on it.
func (t *task) commitToKey() error {
	if t.search.mayAct == anywhere {
		return nil
	}
	if !t.foundInHostsProject() {
		return errElsewhere
	}

	t.search.isCommitted.Store(true)
	return nil
}

func (t *task) foundInHostsProject() bool {
	return slices.ContainsFunc(t.play.machinePerProject(), func(host playHost) bool {
		return slices.Contains(t.search.projects, host.projectID)
	})
}

func (s *search) note(subject, projectID string) {
	s.subject = cmp.Or(s.subject, subject)
	s.projects = append(s.projects, projectID)
}

func projectOf(item value.Map) string { return cmp.Or(item.Text("project"), item.Text("project_id")) }

func (t *task) noteListing(key string, listed value.Value) {
	items, isList := listed.(value.List)
	t.search.foundNothing = isList && len(items) == 0
	for _, item := range items {
		fields, _ := item.(value.Map)
		if projectID := projectOf(fields); projectID != "" {
			t.search.note("the first of the "+key, projectID)
		}
	}
}

func (t *task) noteMatch(r *catalog.Resource, match resolve.Match) {
	projectID := match.ProjectID
	if projectID == "" && t.search.mayAct == hostsProjectOnly && match.Search.Listing.Dialect.Project != "" {
		projectID = t.hostsProjectThatLists(match)
	}
	t.search.note(r.OptionPrefix+" "+text.Quote(match.Name), projectID)
}

// hostsProjectThatLists is for an API that can filter on a project, but shows none. It returns "" if no host's
// project is seen to have the match.
func (t *task) hostsProjectThatLists(match resolve.Match) string {
	for _, host := range t.play.machinePerProject() {
		narrowed := resolve.Search{Client: t.client, Listing: match.Search.Listing.InProject(host.projectID)}
		listed, _ := resolve.All(t.ctx, narrowed) // a key of another account is refused
		if slices.ContainsFunc(listed, func(found resolve.Match) bool { return found.ID == match.ID }) {
			return host.projectID
		}
	}
	return ""
}
