package render

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/text"
)

// Style is whether text is for a terminal that shows colour.
type Style struct{ Color bool }

// The colours, as terminals number them.
const (
	Bold   = "1"
	Dim    = "2"
	Red    = "31"
	Green  = "32"
	Yellow = "33"
)

// Paint makes words safe to print, then colours them.
func (s Style) Paint(color, words string) string {
	if words = text.Safe(words); !s.Color || color == "" {
		return words
	}
	return "\x1b[" + color + "m" + words + "\x1b[0m"
}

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
			label, line = "", ""
		}
		line = strings.TrimLeft(line+"  "+word, " ")
	}
	s.line(label, "", line)
}

// Text is the explanation on one screen.
func (e Explanation) Text(style Style) string {
	s, m := &sheet{Style: style}, e.Machine
	status, color := "is in the inventory", Green
	if e.LeftOut != "" {
		status, color = "is left out", Yellow
	}
	for _, problem := range e.Problems {
		if problem.Refused {
			status, color = "makes --list refuse", Red
		}
	}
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
		addressWidth, networkWidth = max(addressWidth, len(fate.Address)), max(networkWidth, utf8.RuneCountInString(fate.Network))
	}
	for _, fate := range e.Addresses {
		mark, color := " ", ""
		if fate.Chosen {
			mark, color = ">", Green
		}
		s.line("", color, fmt.Sprintf("%s %-*s  %-12s  %-*s  %s", mark, addressWidth, fate.Address, fate.Family, networkWidth, fate.Network, fate.Reason))
	}
	s.line("", Dim, e.AddressRule)
}
