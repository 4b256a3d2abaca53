package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
)

const (
	labelWidth = 9
	lineWidth  = 100
)

// sheet is lines with a label in the margin.
type sheet struct {
	strings.Builder
	Style
}

func (s *sheet) line(label, color, words string) {
	if words != "" {
		fmt.Fprintf(s, "%s%s\n", s.Paint(Bold, fmt.Sprintf("%-*s", labelWidth, label)), s.Paint(color, words))
	}
}

func (s *sheet) wrapped(label string, words []string) {
	line := ""
	for _, word := range words {
		if line != "" && labelWidth+len(line)+2+len(word) > lineWidth {
			s.line(label, "", line)
			label = ""
			line = ""
		}
		line = strings.TrimLeft(line+"  "+word, " ")
	}
	s.line(label, "", line)
}

// paragraph writes a sentence with no label, on as many lines as it takes.
func (s *sheet) paragraph(color, sentence string) {
	for _, line := range text.Wrap(sentence, lineWidth-labelWidth) {
		s.line("", color, line)
	}
}

// Text is the explanation on one screen.
func (e Explanation) Text(style Style) string {
	s := &sheet{Style: style}
	m := e.Machine

	status, color := e.status()
	fmt.Fprintf(s, "%s %s\n\n", style.Paint(Bold, cmp.Or(e.Name, m.Name, m.ID)), style.Paint(color, status))

	s.line("Why", Yellow, e.LeftOut)
	e.writeProblems(s)

	s.line("Machine", "", fmt.Sprintf("%s %s, %s in %s", m.Product, text.Quote(m.Name), m.State, m.Zone))
	s.line("", Dim, "id "+m.ID+", project "+m.Project)
	if m.Profile != "" {
		s.line("", Dim, "seen by profile "+m.Profile)
	}
	s.wrapped("Tags", m.Tags)

	e.writeAddresses(s)
	s.line("Jump", "", e.Jump)
	for _, reason := range e.JumpReasons {
		s.line("", Dim, reason)
	}
	e.Reach.write(s)

	if e.Name != "" {
		s.line("Name", "", e.Name)
		s.line("", Dim, e.NameReason)
	}
	s.wrapped("Groups", e.Groups)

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
			s.line("", "", line)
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

	for _, fate := range e.Addresses {
		mark, color := " ", ""
		if fate.Chosen {
			mark, color = ">", Green
		}
		network := text.Pad(fate.Network, networkWidth)
		s.line(
			"",
			color,
			fmt.Sprintf("%s %-*s  %-12s  %s  %s", mark, addressWidth, fate.Address, fate.Family, network, fate.Reason),
		)
	}
	s.line("", Dim, e.AddressRule)
}
