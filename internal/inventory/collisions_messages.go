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

		f.add(f.describe(party))
	}
}

func (f *Finding) describe(p *party) string {
	host := p.Host
	if f.Code == GroupCollision || f.Code == ReservedGroup {
		return fmt.Sprintf("%s, on %s of project %s", p.role, text.Quote(host.Name), p.project)
	}

	subject := fmt.Sprintf("%s in %s, project %s", text.Safe(host.ID), host.Zone, p.project)
	if host.Product != models.Instance {
		subject = string(host.Product) + " " + subject
	}
	if host.Name != f.Key {
		subject = text.Quote(host.Name) + ", " + subject
	}
	if p.role != "" {
		subject += ", " + p.role
	}
	return subject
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
	var lines []string
	for _, alike := range r.collisionsByCause() {
		if len(alike) == 1 {
			lines = append(lines, alike[0].Title)
		} else {
			lines = append(lines, summary(alike)+": "+someKeys(alike))
		}
	}

	if lines == nil {
		return ""
	}
	return asMessage(append([]string{"--list refuses these collisions, and gives the fix:"}, wrap(lines)...))
}

// Collisions is a message for each cause, wrapped for stderr. A fix is never wrapped, since it may be pasted.
func (r *Result) Collisions() []string { return r.collisionMessages(wrap) }

func (r *Result) collisionMessages(layOut func(lines []string) []string) []string {
	var messages []string
	for _, alike := range r.collisionsByCause() {
		title, details := examples(alike)
		messages = append(messages, asMessage(slices.Concat([]string{title}, layOut(details), []string{alike[0].Fix})))
	}
	return messages
}

// examples is the start of a cause's message: a count, some collisions in full, and the keys of a few more.
func examples(alike []*Finding) (title string, details []string) {
	if len(alike) == 1 {
		return alike[0].Title, firstFew(alike[0].Subjects)
	}

	// Several causes must fit one screen.
	const fewEnough = 3
	inFull := alike
	if len(alike) > fewEnough {
		inFull = alike[:1]
	}

	for _, finding := range inFull {
		details = append(details, finding.Title)
		for _, subject := range firstFew(finding.Subjects) {
			details = append(details, "  "+subject)
		}
	}

	if others := alike[len(inFull):]; len(others) > 0 {
		likewise := "likewise " + someKeys(others)
		if alike[0].cause == namesAcrossProjects {
			likewise += ", in " + text.Some(projectsIn(others))
		}
		details = append(details, likewise)
	}
	return summary(alike), details
}

func summary(alike []*Finding) string { return fmt.Sprintf(summaries[alike[0].cause], len(alike)) }

// someKeys names two of at least two findings, and counts the rest.
func someKeys(findings []*Finding) string {
	keys := text.Safe(findings[0].Key + ", " + findings[1].Key)
	if len(findings) > 2 {
		keys += fmt.Sprintf(" and %d more", len(findings)-2)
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

func unindented(lines []string) []string {
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimLeft(line, " ")
	}
	return trimmed
}

// wrap fits the lines of a message to 80 columns, and indents what runs over.
func wrap(lines []string) []string {
	const room = 78 // the message's own indent takes two columns
	const hanging = "  "

	wrapped := slices.Clone(lines)
	for i, line := range lines {
		if text.Width(line) > room {
			margin := strings.TrimSuffix(line, strings.TrimLeft(line, " "))
			wrapped[i] = margin + strings.Join(text.Wrap(line, room-len(margin+hanging)), "\n"+margin+hanging)
		}
	}
	return wrapped
}
