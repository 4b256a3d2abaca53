package render

import (
	"cmp"
	"strings"

	"scw-inventory/internal/address"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Explanation is a decision's reasons, in words. It decides nothing, so it cannot disagree with --list.
type Explanation struct {
	Name        string        `json:"name,omitempty"`
	Included    bool          `json:"included"`
	LeftOut     string        `json:"left_out,omitempty"`
	Machine     machineFacts  `json:"machine"`
	AnsibleHost string        `json:"ansible_host,omitempty"`
	AddressRule string        `json:"address_rule"`
	AddressNote string        `json:"address_note,omitempty"`
	Addresses   []addressFate `json:"addresses"`
	Jump        string        `json:"jump,omitempty"`
	JumpReasons []string      `json:"jump_reasons,omitempty"`
	JumpHostKey *hostKeyCheck `json:"jump_host_key,omitempty"`
	HostKey     *hostKeyCheck `json:"host_key,omitempty"`
	Reach       Reach         `json:"reach"`
	NameReason  string        `json:"name_reason,omitempty"`
	Groups      []string      `json:"groups"`
	Rules       []ruleFate    `json:"rules,omitempty"`
	Problems    []problem     `json:"problems,omitempty"`
	Config      string        `json:"config"`
	Source      string        `json:"source,omitempty"`

	Membership
}

type machineFacts struct {
	Product models.Product `json:"product"`
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	Zone    string         `json:"zone"`
	State   string         `json:"state"`
	Project string         `json:"project"`
	Profile string         `json:"profile,omitempty"`
	Tags    []string       `json:"tags"`

	shortProject string // its name if that was read, else its id
}

type addressFate struct {
	Address string        `json:"address"`
	Family  models.Family `json:"family"`
	Network string        `json:"network,omitempty"`
	Chosen  bool          `json:"chosen"`
	Reason  string        `json:"reason"`
}

type ruleFate struct {
	Rule    string `json:"rule"`
	Outcome string `json:"outcome"`
}

type problem struct {
	Refused bool     `json:"refused"`
	Title   string   `json:"title"`
	Parties []string `json:"parties,omitempty"`
	Fix     string   `json:"fix,omitempty"`
}

// Origin is where the rules and the data of an explanation came from.
type Origin struct {
	Config   string
	Source   string           // "" for the live API
	Projects []models.Project // those whose names this run read
}

func (o Origin) projectName(id string) string {
	for _, project := range o.Projects {
		if project.ID == id {
			return project.Name
		}
	}
	return ""
}

// Explain words one decision.
func Explain(result *inventory.Result, d *inventory.Decision, origin Origin) Explanation {
	rules := result.Rules
	host := d.Host
	projectName := origin.projectName(host.ProjectID)

	e := Explanation{
		Name:        d.Name,
		Included:    d.Kept(),
		AnsibleHost: d.AnsibleHost(),
		NameReason:  nameReason(d, rules),
		Groups:      []string{},
		Config:      origin.Config,
		Source:      origin.Source,
		Machine: machineFacts{
			Product:      host.Product,
			ID:           host.ID,
			Name:         host.Name,
			Zone:         host.Zone,
			State:        host.State,
			Project:      strings.TrimSpace(projectName + " " + host.ProjectID),
			shortProject: cmp.Or(projectName, host.ProjectID),
			Profile:      host.Profile,
			Tags:         append([]string{}, host.Tags...),
		},
	}

	if d.Exclusion != nil {
		e.LeftOut = rules.Because(d.Exclusion)
	}
	e.explainAddresses(d, rules)
	e.explainJump(d, rules)
	if d.Kept() {
		e.Groups = append(e.Groups, d.Entry().Groups...)
		e.HostKey = explainHostKey(d.HostKey())
	}

	for _, outcome := range d.Outcomes() {
		e.Rules = append(e.Rules, ruleFate{outcome.Rule.String(), outcomeText(outcome)})
	}
	for _, finding := range d.Findings {
		e.Problems = append(e.Problems, problem{
			Refused: finding.Severity == inventory.Fatal,
			Title:   finding.Title,
			Parties: finding.SubjectsFor(d),
			Fix:     finding.Fix,
		})
	}
	return e
}

func (e *Explanation) explainAddresses(d *inventory.Decision, rules *inventory.Rules) {
	var priority []string
	for _, preference := range rules.Address.Priority {
		priority = append(priority, preference.String())
	}
	e.AddressRule = rules.Cite("address_priority") + ": " + cmp.Or(strings.Join(priority, ", "), "none")

	e.Addresses = make([]addressFate, len(d.Host.Addresses))
	for i, candidate := range d.Host.Addresses {
		verdict := d.Address.Verdicts[i]
		e.Addresses[i] = addressFate{
			Address: candidate.Addr.String(), Family: candidate.Family(), Chosen: verdict.Reason == address.Chosen,
			Reason: verdictText(verdict, candidate, d.Address, rules),
		}
		if candidate.Via != nil {
			e.Addresses[i].Network = candidate.Via.Network.String()
		}
	}

	switch {
	case d.AddressReplaced():
		e.AddressNote = "set by " + rules.Cite("compose") + ", which replaces the choice below"
	case e.AnsibleHost == "" && d.Kept():
		e.AddressNote = "Ansible would dial the bare name; require_address: true leaves such hosts out"
	}
}

func verdictText(
	verdict address.Verdict,
	candidate models.Address,
	choice address.Choice,
	rules *inventory.Rules,
) string {
	switch verdict.Reason {
	case address.Chosen:
		return "first match, by " + rules.Address.Priority[verdict.Rank].String()
	case address.OutsideNetwork:
		return "not on " + rules.Address.Network + ", the " + rules.Cite("address.private_network")
	case address.NotInPriority:
		return "not in address_priority"
	case address.LaterInPriority:
		return "later in address_priority"
	case address.NewerAttachment:
		return "its network was attached later"
	case address.LaterOnNetwork:
		return "IPv4 comes first on a network"
	case address.LessDependable:
		return "it is " + candidate.Note
	case address.Higher:
		return choice.Winner.Addr.String() + " is lower"
	}
	return "not judged"
}

func nameReason(d *inventory.Decision, rules *inventory.Rules) string {
	if d.Name == "" {
		return ""
	}

	var tried []string
	for _, source := range d.Naming.Tried {
		tried = append(tried, source.String())
	}
	last := len(tried) - 1

	reason := "from " + tried[last] + ", by " + rules.Cite("hostnames")
	if last > 0 {
		reason += "; no value for " + text.Or(tried[:last])
	}
	if d.Naming.Given != d.Naming.Name {
		reason += "; " + text.Quote(d.Naming.Given) + " made safe"
	}
	if d.Name != d.Naming.Name {
		reason += "; " + text.Quote(d.Naming.Name) + " collides, so " +
			rules.Cite("on_collision.hostnames") + " adds its id"
	}
	return reason
}

func outcomeText(outcome rule.Outcome) string {
	variable, composes := strings.CutPrefix(outcome.Rule.Name, "compose.")
	switch {
	case outcome.Undefined():
		return "skipped: " + outcome.Err.Error()
	case outcome.Failed():
		return "failed: " + outcome.Err.Error()
	case composes && value.SuggestsSecret(variable):
		return string(value.Mask)
	}
	return text.Cut(value.JSON(value.Masked(outcome.Value)))
}
