package providers

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

type wireEvent struct {
	ID         string    `json:"id"`
	RecordedAt time.Time `json:"recorded_at"`
	Locality   string    `json:"locality"` // a zone or a region
	Principal  struct {
		ID string `json:"id"`
	} `json:"principal"`
	OrganizationID string          `json:"organization_id"`
	ProjectID      string          `json:"project_id"`
	SourceIP       string          `json:"source_ip"`
	MethodName     string          `json:"method_name"`
	Resources      []eventResource `json:"resources"`
	RequestBody    jsontext.Value  `json:"request_body"`
	StatusCode     int             `json:"status_code"`
}

func (e wireEvent) Key() string { return e.ID }

type eventResource struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Name string `json:"name"`
}

// recordedProducts is by a resource's type in Audit Trail, which has no Dedibox.
var recordedProducts = map[string]models.Product{
	"instance_server":      models.Instance,
	"baremetal_server":     models.ElasticMetal,
	"apple_silicon_server": models.AppleSilicon,
}

// trailRead is the read of one account's events.
type trailRead struct {
	*session
	since   time.Time
	isKnown map[string]bool // the ids of the machines that a fetch of the plan gave
}

// FetchTrail reads what was done since a time to the machines of the plan's zones and projects, deleted ones too.
// machines is what a fetch of the plan gave. Any page that cannot be read is an error.
func FetchTrail(ctx context.Context, plan Plan, machines []*models.Machine, since time.Time) (models.Trail, error) {
	reads, err := prepareReads(ctx, plan)
	if err != nil {
		return models.Trail{}, err
	}

	isKnown := map[string]bool{}
	for _, machine := range machines {
		isKnown[machine.ID] = true
	}

	var trail models.Trail
	var failures []Failure
	for _, read := range reads {
		organizations, err := read.organizationsOf(ctx, machines)
		if err != nil {
			return models.Trail{}, err
		}

		for _, organization := range organizations {
			r := trailRead{session: &session{accountRead: read}, since: since, isKnown: isKnown}
			more, fatal := splitFailures(r.addEvents(ctx, &trail, organization), "", read.account.Profile)
			if fatal != nil {
				return models.Trail{}, fatal
			}
			failures = append(failures, more...)
		}
	}

	if ctx.Err() != nil {
		return models.Trail{}, stillWaiting(ctx, failures)
	}
	if len(failures) > 0 {
		return models.Trail{}, FailedError{Failures: failures}
	}
	return trail, nil
}

// organizationsOf returns the organizations of the account's own machines, else the one that its settings name.
func (a *accountRead) organizationsOf(ctx context.Context, machines []*models.Machine) ([]string, error) {
	own := slice.Filter(machines, func(m *models.Machine) bool { return m.Profile == a.account.Profile })
	if len(own) == 0 && len(machines) > 0 {
		// A machine that two accounts see belongs to the first, so this account may yet have some.
		alone := &accountRead{plan: a.plan, account: a.account, projects: a.projects}
		listed, err := runAll(ctx, []*accountRead{alone}, wantedSources(Scope{Products: a.plan.Products}))
		if err != nil {
			return nil, err
		}
		own = listed.Fleet.Machines
	}

	var organizations []string
	for _, machine := range own {
		if machine.OrganizationID != "" {
			organizations = append(organizations, machine.OrganizationID)
		}
	}
	if len(organizations) > 0 {
		return sortedSet(organizations), nil
	}

	organizations, err := a.organizations()
	if err != nil {
		problem := "no machine was found to tell the organization, which Audit Trail needs: " +
			"set organization_id or SCW_DEFAULT_ORGANIZATION_ID"
		if a.account.Profile != "" {
			problem += ", or default_organization_id in the profile " + text.Quote(a.account.Profile)
		}
		return nil, scwapi.BadSettings("%s", problem)
	}
	return organizations, nil
}

func (r trailRead) addEvents(ctx context.Context, trail *models.Trail, organization string) error {
	parts, err := mapParallel(slices.Values(r.plan.regionsInScope()), func(region string) (models.Trail, error) {
		return r.readRegion(ctx, organization, region)
	})

	for _, part := range parts {
		trail.Events = append(trail.Events, part.Events...)
		trail.Unrecorded = append(trail.Unrecorded, part.Unrecorded...)
	}
	return err
}

func (r trailRead) readRegion(ctx context.Context, organization, region string) (models.Trail, error) {
	listing := catalog.Event.Listing(region, "").
		InOrganization(organization).
		With("recorded_after", r.since.UTC().Format(time.RFC3339))

	// Most of an organization's events are about other things, such as secrets.
	isWanted := func(event wireEvent) bool { return len(r.machinesIn(event)) > 0 }
	events, err := scwapi.ListByToken(ctx, r.client(), listing, isWanted)
	if errors.Is(err, scwapi.ErrNotOffered) {
		return models.Trail{Unrecorded: []string{region}}, nil
	}

	var trail models.Trail
	for _, event := range events {
		for _, machine := range r.machinesIn(event) {
			trail.Events = append(trail.Events, event.about(machine))
		}
	}
	return trail, blame(catalog.Event, err)
}

// machinesIn returns the event's resources that are, or were, machines in scope.
func (r trailRead) machinesIn(event wireEvent) []eventResource {
	// An event that gives only its region may be of any zone there.
	_, hasZone := place.Parse(event.Locality)
	inZone := !hasZone || slices.Contains(r.plan.zonesAmong([]string{event.Locality}), event.Locality)
	inScope := inZone && r.inScope(event.ProjectID, event.OrganizationID)

	return slice.Filter(event.Resources, func(resource eventResource) bool {
		return slices.Contains(r.plan.Products, recordedProducts[resource.Type]) && (inScope || r.isKnown[resource.ID])
	})
}

func (e wireEvent) about(machine eventResource) models.Event {
	var body struct {
		Action string `json:"action"`
	}
	if e.MethodName == "ServerAction" {
		_ = json.Unmarshal(e.RequestBody, &body) // a refused call may have any body, or none
	}

	return models.Event{
		ID:          e.ID,
		Time:        e.RecordedAt,
		MachineID:   machine.ID,
		MachineName: machine.Name,
		ProjectID:   e.ProjectID,
		Method:      e.MethodName,
		Action:      body.Action,
		PrincipalID: e.Principal.ID,
		SourceIP:    e.SourceIP,
		Status:      e.StatusCode,
	}
}
