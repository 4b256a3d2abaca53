package inventory

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// summaries count the collisions of a cause.
var summaries = map[cause]string{
	namesAcrossProjects: "%d names repeat across projects",
	namesInOneProject:   "%d names repeat within a project",
	takenNames:          "%d names are also a group's, or reserved by Ansible",
	groupSpellings:      "%d groups have several spellings",
	reservedGroups:      "%d groups would have a name that Ansible reserves",
	sharedAddresses:     "%d addresses would each reach several machines",
}

// LacksProjectNames tells whether there are collisions, which NameProjects would word better.
func (r *Result) LacksProjectNames() bool {
	return r.Fleet.Outcome(models.SourceProjects) == models.Skipped &&
		slices.ContainsFunc(r.Findings, (*Finding).IsCollision)
}

// NameProjects words the collisions with these projects' names. No host's variables change.
func (r *Result) NameProjects(projects []models.Project) {
	names := map[string]string{}
	for _, project := range projects {
		names[project.ID] = project.Name
	}

	for _, finding := range r.Findings {
		if finding.cause != noCollision {
			finding.describeParties(names)
		}
	}
	for _, alike := range r.collisionsByCause() {
		fix := r.fixFor(alike, names)
		for _, finding := range alike {
			finding.Fix = fix
		}
	}
}

func (f *Finding) describeParties(projectNames map[string]string) {
	f.Subjects = nil
	for i := range f.parties {
		party := &f.parties[i]
		host := party.Host

		party.project = text.Safe(host.ProjectID)
		if name := projectNames[host.ProjectID]; name != "" {
			party.project = text.Quote(name)
		}

		subject := fmt.Sprintf("%s %s in %s, project %s", host.Product, text.Safe(host.ID), host.Zone, party.project)
		if f.Code != NameCollision || host.Name != f.Key {
			subject = text.Quote(host.Name) + ", " + subject
		}
		if party.role != "" {
			subject += ", " + party.role
		}
		f.add(subject)
	}
}

func (r *Result) collisionsByCause() [][]*Finding {
	byCause := make([][]*Finding, len(summaries)+1)
	for _, finding := range r.Findings {
		if finding.IsCollision() {
			byCause[finding.cause] = append(byCause[finding.cause], finding)
		}
	}
	return slices.DeleteFunc(byCause, func(alike []*Finding) bool { return alike == nil })
}

// CollisionWarning is a line for each cause, for a mode that goes on in spite of collisions. It is "" with none.
func (r *Result) CollisionWarning() string {
	lines := []string{"--list refuses these collisions, and gives the fix:"}
	for _, alike := range r.collisionsByCause() {
		if len(alike) == 1 {
			lines = append(lines, alike[0].Title)
		} else {
			lines = append(lines, wrap(summary(alike)+": "+text.Some(keysOf(alike)), ""))
		}
	}

	if len(lines) == 1 {
		return ""
	}
	return asMessage(lines)
}

func (r *Result) collisionMessages() []string {
	var messages []string
	for _, alike := range r.collisionsByCause() {
		messages = append(messages, asMessage(append(examples(alike), alike[0].Fix)))
	}
	return messages
}

// examples is the start of a cause's message: a count, some collisions in full, and the names of a few more.
func examples(alike []*Finding) []string {
	if len(alike) == 1 {
		return append([]string{alike[0].Title}, wrapEach(firstFew(alike[0].Subjects), "")...)
	}

	// Several causes must fit one screen.
	const fewEnough = 3
	inFull := alike
	if len(alike) > fewEnough {
		inFull = alike[:1]
	}

	lines := []string{summary(alike)}
	if alike[0].cause == namesAcrossProjects {
		lines = append(lines, wrap("in "+text.Some(projectsIn(alike)), ""))
	}
	for _, finding := range inFull {
		lines = append(lines, finding.Title)
		lines = append(lines, wrapEach(firstFew(finding.Subjects), "  ")...)
	}
	if others := alike[len(inFull):]; len(others) > 0 {
		lines = append(lines, wrap("likewise "+text.Some(keysOf(others)), ""))
	}
	return lines
}

func summary(alike []*Finding) string { return fmt.Sprintf(summaries[alike[0].cause], len(alike)) }

func keysOf(findings []*Finding) []string {
	keys := make([]string, len(findings))
	for i, finding := range findings {
		keys[i] = text.Safe(finding.Key)
	}
	return keys
}

// projectsIn names each project that has a machine in these collisions.
func projectsIn(findings []*Finding) []string {
	byID := map[string]string{}
	for _, finding := range findings {
		for _, party := range finding.parties {
			byID[party.Host.ProjectID] = party.project
		}
	}
	return slices.Sorted(maps.Values(byID))
}

// wrap fits a line of a message to 80 columns, and indents what runs over.
func wrap(line, margin string) string {
	const room = 78 // the message's own indent takes two columns
	if text.Width(margin+line) <= room {
		return margin + line
	}

	const hanging = "  "
	lines := text.Wrap(line, room-len(margin+hanging))
	return margin + strings.Join(lines, "\n"+margin+hanging)
}

func wrapEach(lines []string, margin string) []string {
	var wrapped []string
	for _, line := range lines {
		wrapped = append(wrapped, wrap(line, margin))
	}
	return wrapped
}
