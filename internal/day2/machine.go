package day2

import (
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// machine is an Instance or an Elastic Metal server, with its fields as they were last read.
type machine struct {
	*target
	machineFields
}

type machineFields struct {
	Name      string   `json:"name"`
	Tags      []string `json:"tags"`
	Protected bool     `json:"protected"`

	// Only an Instance has these.
	Project        string                    `json:"project"`
	AllowedActions []string                  `json:"allowed_actions"` // nil if the API does not say
	Volumes        map[string]attachedVolume `json:"volumes"`         // by slot
	PublicIP       machineIP                 `json:"public_ip"`
	PublicIPs      []machineIP               `json:"public_ips"`
}

// attachedVolume is a volume as an Instance lists it. A Block volume has no name there.
type attachedVolume struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Type  string `json:"volume_type"`
	State string `json:"state"`
	Boot  bool   `json:"boot"`
}

type machineIP struct {
	Address string `json:"address"`
	Dynamic bool   `json:"dynamic"`
}

func asMachine(found *target) (*machine, error) {
	m := &machine{target: found}
	return m, follow(found, &m.machineFields)
}

// findInstance is find, for a module whose resource is an Instance.
func (t *task) findInstance() (*machine, error) {
	found, err := t.find(t.resource)
	if err != nil {
		return nil, err
	}
	return asMachine(found)
}

// title names the machine in a message.
func (m *machine) title() string { return text.Quote(m.Name) }

func (m *machine) hasDrainRecord() bool { return slices.ContainsFunc(m.Tags, models.IsDrainTag) }

func (m *machine) isKapsuleNode() bool {
	_, isNode := (&models.Machine{Tags: m.Tags}).Kapsule()
	return isNode
}

// canAct tells whether an action may be sent now. The API allows none while it copies or attaches a volume.
// Where no wait would help, the action is sent, so that the API gives its reason.
func (m *machine) canAct(action string) bool {
	isBusy := m.isTransient() || (m.AllowedActions != nil && len(m.AllowedActions) == 0)
	return slices.Contains(m.AllowedActions, action) || !isBusy || m.hasFailed()
}
