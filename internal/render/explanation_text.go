package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
)

// ExplanationsText is the explanations of the machines that a query matched. Several start with a line for each.
func ExplanationsText(explanations []Explanation, style Style) string {
	var screens []string
	if len(explanations) > 1 {
		s := &sheet{Style: style}
		label := "Matches"
		for _, e := range explanations {
			s.line(label, "", e.summary())
			label = ""
		}
		screens = append(screens, s.String())
	}

	for _, explanation := range explanations {
		screens = append(screens, explanation.text(style))
	}
	return strings.Join(screens, "\n")
}

func (e Explanation) title() string { return cmp.Or(e.Name, e.Machine.Name, e.Machine.ID) }

func (e Explanation) summary() string {
	m := e.Machine
	address := cmp.Or(e.AnsibleHost, "no address")
	return fmt.Sprintf("%s, %s, %s in %s, project %s", e.title(), address, m.State, m.Zone, m.shortProject)
}

// text puts the verdicts before their reasons, so that the first screen has the answer.
func (e Explanation) text(style Style) string {
	s := &sheet{Style: style}
	m := e.Machine

	status, color := e.status()
	title := text.Safe(e.title())
	gap := " "
	if style.Width > 0 && text.Width(title+gap+status) > style.Width {
		gap = "\n"
	}
	s.WriteString(style.Paint(Bold, title) + gap + style.Paint(color, status) + "\n\n")

	s.line("Why", Yellow, e.LeftOut)
	s.line("Machine", "", fmt.Sprintf("%s %s, %s in %s", m.Product, text.Quote(m.Name), m.State, m.Zone))
	if owner := "id " + m.ID + ", project " + m.Project; s.fits(owner) {
		s.line("", Dim, owner)
	} else {
		s.line("", Dim, "id "+m.ID+",")
		s.line("", Dim, "project "+m.Project)
	}
	if m.Profile != "" {
		s.line("", Dim, "seen by profile "+m.Profile)
	}
	s.list("Tags", m.Tags)
	e.writePools(s)
	e.Reach.write(s)
	e.writeProblems(s)

	e.writeAddresses(s)
	e.writeSSH(s)

	if e.Name != "" {
		s.line("Name", "", e.Name)
		s.line("", Dim, e.NameReason)
	}
	s.list("Groups", e.Groups)

	label := "Rules"
	for _, fate := range e.Rules {
		s.line(label, "", fate.Rule+": "+fate.Outcome)
		label = ""
	}

	s.line("Config", Dim, e.Config)
	s.line("Source", Dim, e.Source)
	return s.String()
}

func (e Explanation) status() (words, color string) {
	switch {
	case slices.ContainsFunc(e.Problems, func(p problem) bool { return p.Refused }):
		return "makes --list refuse", Red
	case e.LeftOut != "":
		return "is left out", Yellow
	}
	return "is in the inventory", Green
}

func (e Explanation) writeProblems(s *sheet) {
	for _, problem := range e.Problems {
		if problem.Refused {
			s.line("Refused", Red, problem.Title)
		} else {
			s.line("Warning", Yellow, problem.Title)
		}
		for _, party := range problem.Parties {
			s.line("", "", party)
		}
		for line := range strings.SplitSeq(problem.Fix, "\n") {
			if strings.HasPrefix(line, " ") && !s.fits(line) {
				s.WriteString(text.Safe(line) + "\n") // an indented line is for pasting, so it loses the margin, not its shape
			} else {
				s.line("", "", line)
			}
		}
	}
}

func (e Explanation) writeAddresses(s *sheet) {
	if e.AddressNote == "" {
		s.line("Address", "", cmp.Or(e.AnsibleHost, "none"))
	} else {
		s.line("Address", Yellow, cmp.Or(e.AnsibleHost, "none")+": "+e.AddressNote)
	}
	if len(e.Addresses) == 0 {
		s.line("", Dim, "the machine has no address")
		return
	}

	var addressWidth, networkWidth int
	for _, fate := range e.Addresses {
		addressWidth = max(addressWidth, len(fate.Address))
		networkWidth = max(networkWidth, text.Width(fate.Network))
	}

	rows := make([]string, len(e.Addresses))
	allFit := true
	for i, fate := range e.Addresses {
		address, network := text.Pad(fate.Address, addressWidth), text.Pad(fate.Network, networkWidth)
		rows[i] = fmt.Sprintf("%s  %-12s  %s", address, fate.Family, network)
		allFit = allFit && s.fits("> "+rows[i]+"  "+fate.Reason)
	}

	for i, fate := range e.Addresses {
		mark, color := "  ", ""
		if fate.Chosen {
			mark, color = "> ", Green
		}

		if allFit {
			s.line("", color, mark+rows[i]+"  "+fate.Reason)
		} else {
			s.line("", color, mark+strings.TrimRight(rows[i], " "))
			s.line("", cmp.Or(color, Dim), "    "+fate.Reason)
		}
	}
	s.line("", Dim, e.AddressRule)
}
