package history

import (
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/filter"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/render"
)

// living is a machine whose id starts with its project, as "prod/1" does.
func living(id, name, inventoryName string) *inventory.Decision {
	project, _, _ := strings.Cut(id, "/")
	machine := &models.Machine{Product: models.Instance, ID: id, Name: name, ProjectID: project, Zone: "fr-par-1"}
	return &inventory.Decision{Host: &models.Host{Machine: machine}, Name: inventoryName}
}

// trailOf has an event for each machine, given as its id and its name. The first is the newest.
func trailOf(machines ...string) models.Trail {
	var trail models.Trail
	for i, machine := range machines {
		id, name, _ := strings.Cut(machine, " ")
		project, _, _ := strings.Cut(id, "/")
		trail.Events = append(trail.Events, models.Event{
			ID: machine, Time: time.Unix(int64(-i), 0), MachineID: id, MachineName: name, ProjectID: project,
		})
	}
	return trail
}

func resultOf(decisions ...*inventory.Decision) *inventory.Result {
	return &inventory.Result{Decisions: decisions}
}

// shown lists each change's machine, with a star for a machine that has a namesake.
func shown(h History) string {
	var changes []string
	for _, change := range h.Changes {
		line := change.MachineID + " " + change.Machine
		if change.HasNamesake {
			line += "*"
		}
		changes = append(changes, line)
	}
	return strings.Join(changes, ", ")
}

func TestWhatAHostStandsFor(t *testing.T) {
	decided := resultOf(living("prod/1", "web", "web-prod"), living("prod/2", "db", "db-prod"))
	trail := trailOf("prod/1 web", "prod/8 web", "lab/9 web", "prod/1 new", "prod/7 gone", "prod/7 first")

	for _, c := range []struct{ name, host, want string }{
		{"an id is one machine", "PROD/1", "prod/1 web-prod, prod/1 web-prod"},
		{"a name is each machine that had it", "web", "prod/1 web-prod, prod/8 web*, lab/9 web*, prod/1 web-prod"},
		{"an inventory name finds a rebuilt machine", "web-prod", "prod/1 web-prod, prod/8 web*, prod/1 web-prod"},
		{"a former name has all the machine's events", "first", "prod/7 gone, prod/7 first"},
		{"a deleted machine's id", "prod/7", "prod/7 gone, prod/7 first"},
		{"a machine that nobody changed", "db", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			found, err := OfHost(decided, trail, c.host)
			if got := shown(found); got != c.want || err != nil {
				t.Errorf("got %q and %v, want %q", got, err, c.want)
			}
		})
	}

	if _, err := OfHost(decided, trail, "goen"); err == nil || !strings.Contains(err.Error(), `did you mean "gone"`) {
		t.Error(err)
	}
}

func TestTheNamesOfMachines(t *testing.T) {
	leftOut := living("prod/1", "my web", "my_web")
	leftOut.Exclusion = &filter.Exclusion{}

	for _, c := range []struct {
		name    string
		decided *inventory.Result
		trail   models.Trail
		want    string
	}{
		{"a machine that is left out has the event's name", resultOf(leftOut), trailOf("prod/1 old"), "prod/1 old"},
		{"an event with no name takes another's", resultOf(), trailOf("prod/1", "prod/1 a"), "prod/1 a, prod/1 a"},
		{"a rebuilt host has no namesake", resultOf(living("prod/1", "a", "a")), trailOf("prod/2 a"), "prod/2 a"},
		{"a deleted namesake in another project", resultOf(living("prod/1", "a", "a")), trailOf("lab/2 a"), "lab/2 a*"},
		{
			"two living namesakes",
			resultOf(living("prod/1", "a", "a"), living("prod/2", "a", "a")), trailOf("prod/2 a"), "prod/2 a*",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := shown(Of(c.decided, c.trail)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestADediboxHasNoHistory(t *testing.T) {
	box := living("prod/1", "web", "web")
	box.Host.Product = models.Dedibox
	trail := trailOf("prod/2 web")

	if _, err := OfHost(resultOf(box), trail, "web"); err == nil || !strings.Contains(err.Error(), "Dedibox") {
		t.Error(err)
	}
	if found, err := OfHost(resultOf(box, living("prod/2", "web", "web")), trail, "web"); len(found.Warnings) != 1 {
		t.Error(found, err)
	}
}

func TestAnEventsTextStaysText(t *testing.T) {
	const hostile = "=1|\x1b[2J\n"
	event := models.Event{Method: hostile, Action: hostile, PrincipalID: "p", SourceIP: hostile, MachineID: hostile}
	found := History{Changes: []Change{{Event: event, Machine: hostile, HasNamesake: true}}}
	names := Names{Principals: map[string]string{"p": hostile}}

	for format, want := range map[string]struct {
		lines     int
		forbidden string
	}{"text": {3, "\x1b"}, "csv": {2, ",="}, "markdown": {3, "1|"}, "json": {3, "\x1b"}} {
		printed := found.Format(format, names, render.Style{})
		if strings.Count(printed, "\n") != want.lines || strings.Contains(printed, want.forbidden) {
			t.Errorf("%s is %q", format, printed)
		}
	}
}

func TestTimeAndResult(t *testing.T) {
	at := time.Date(2026, 12, 29, 3, 51, 1, 999, time.FixedZone("Paris", 3600))
	found := History{Changes: []Change{
		{Event: models.Event{Time: at, MachineID: "1", Method: "DeleteServer", Status: 204}},
		{Event: models.Event{Time: at, Method: "ServerAction", Action: "stop", Status: 403, SourceIP: "::1"}, Machine: "a"},
	}}

	const want = "2026-12-29T02:51:01Z  1  DeleteServer  ok\n    by - from -\n" +
		"2026-12-29T02:51:01Z  a  ServerAction stop  403\n    by - from ::1\n"
	if got := found.Format("", Names{}, render.Style{}); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestParseSince(t *testing.T) {
	const refused = 0
	for typed, want := range map[string]time.Duration{
		"": day, "7d": 7 * day, "7D": 7 * day, "1d 12h": 36 * time.Hour, "0.5d": 12 * time.Hour, "90m": 90 * time.Minute,
		"7": refused, "0": refused, "0d": refused, "-1h": refused, "1d-1h": refused, "1w": refused, "999999d": refused,
	} {
		if got, err := ParseSince(typed); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q gave %v and %v", typed, got, err)
		}
	}
}

func TestAnInventoryNameIsNotItsLivingTwins(t *testing.T) {
	decided := resultOf(living("prod/1", "web", "web_1"), living("prod/2", "web", "web_2"))

	found, _ := OfHost(decided, trailOf("prod/1 web", "prod/2 web"), "web_1")
	if got := shown(found); got != "prod/1 web_1" {
		t.Error(got)
	}
}

func TestAnIDIsOneMachineEvenAsAnInventoryName(t *testing.T) {
	found, _ := OfHost(resultOf(living("prod/1", "web", "prod/1")), trailOf("prod/1 web", "prod/2 web"), "prod/1")
	if got := shown(found); got != "prod/1 prod/1" {
		t.Error(got)
	}
}
