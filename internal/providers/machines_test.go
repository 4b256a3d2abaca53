package providers

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

func TestInstancesAreAskedForInEveryZone(t *testing.T) {
	w := emptyWorld(t)
	w.AddInstance(fakescw.Machine{Name: "milan", Zone: "it-mil-3"})
	w.expect("milan")

	unknown := fakescw.Refusal(http.StatusBadRequest, "invalid_arguments", "unknown zone")
	w.answer(unknown, func(r fakescw.Request) bool { return r.Place == "it-mil-2" })
	w.expect("milan")

	w.answer(unknown, func(r fakescw.Request) bool { return r.Place == "nl-ams-1" })
	w.expect("milan", "nl-ams-1")
}

func TestANamedZoneIsAskedForEveryProduct(t *testing.T) {
	w := emptyWorld(t)
	w.plan.Products = Products()
	w.plan.Zones = []string{"pl-waw-1"}

	w.expect("")
	equal(t, w.asked(fakescw.AppleServers, placeOf), "pl-waw-1")

	w.plan.Zones = []string{"pl-wav-1"}
	_, err := Fetch(t.Context(), w.plan)
	equal(t, strings.Contains(fmt.Sprint(err), `did you mean "pl-waw-1"`), true)
}

func TestDediboxIsAskedProjectByProjectWhenItMust(t *testing.T) {
	w := emptyWorld(t)
	w.AddProject(fakescw.Project, "main")
	lab := w.AddProject("", "lab")
	w.AddDedibox(1, "192.0.2.1", fakescw.Machine{Name: "main"})
	w.AddDedibox(2, "192.0.2.2", fakescw.Machine{Name: "lab", Project: lab})

	w.plan.Products = []models.Product{models.Dedibox}
	w.answer(fakescw.Denied(), func(r fakescw.Request) bool {
		return r.Kind == fakescw.DediboxServers && r.ID == "" && !r.Query.Has("project_id")
	})
	w.expect("", "403")

	w.plan.Accounts[0].ProjectID = fakescw.Project
	w.expect("main", "other projects may hold more")

	w.plan.Accounts[0].OrganizationID = fakescw.Organization
	w.expect("lab main")

	w.plan.Projects = []string{"lab"}
	w.expect("lab")
}

func TestAMachineDeletedDuringTheReadIsDroppedInSilence(t *testing.T) {
	w := emptyWorld(t)
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	doomed := w.AddInstance(fakescw.Machine{Name: "doomed", NICs: []fakescw.NIC{network.On("10.0.0.5")}})
	w.AddInstance(fakescw.Machine{Name: "stays", NICs: []fakescw.NIC{network.On("10.0.0.6")}})

	w.Delete(fakescw.Leases, w.IDs(fakescw.Leases)[0])
	w.expect("doomed stays", "IPAM did not return", "doomed")

	deleteIt := sync.OnceFunc(func() { w.Delete(fakescw.Instances, doomed) })
	w.answer(nil, func(r fakescw.Request) bool {
		if r.Kind == fakescw.Leases {
			deleteIt()
		}
		return false
	})
	w.expect("stays")
}

func TestAFewProjectsAreAskedOneByOne(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(35, 7))
	projects := w.IDs(fakescw.Projects)
	projectOf := func(r fakescw.Request) string { return r.Query.Get("project") }

	w.plan.Projects = projects[:5]
	equal(t, len(w.fetch().Fleet.Machines), 25)
	equal(t, len(strings.Fields(w.asked(fakescw.Instances, projectOf))), 5)

	w.plan.Projects = projects[:6]
	equal(t, len(w.fetch().Fleet.Machines), 30)
	equal(t, w.asked(fakescw.Instances, projectOf), "")
}

func TestAMalformedDefaultProjectIsAMistake(t *testing.T) {
	w := emptyWorld(t)
	w.plan.DefaultProjectOnly = true
	w.plan.Accounts[0].ProjectID = "my-project"

	_, err := Fetch(t.Context(), w.plan)
	equal(t, errors.As(err, new(scwapi.SettingsError)), true)
}

func TestAMachineWithEndlessNICsIsRefused(t *testing.T) {
	w := emptyWorld(t)
	w.AddInstance(fakescw.Machine{Name: "odd", With: fakescw.Object{"private_nics": make([]struct{}, maxPerMachine+1)}})
	w.expect("", "over the limit")
}

func TestARefusedKeyEndsTheFetch(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	refusal := fakescw.Refusal(http.StatusUnauthorized, "denied_authentication", "denied")
	w.answer(refusal, func(r fakescw.Request) bool { return r.Kind == fakescw.Leases })

	_, err := Fetch(t.Context(), w.plan)
	equal(t, scwapi.StatusOf(err), http.StatusUnauthorized)
}

func TestOnlyA404ConfirmsADeletion(t *testing.T) {
	w := emptyWorld(t)
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	w.AddInstance(fakescw.Machine{Name: "web", NICs: []fakescw.NIC{network.On("10.0.0.5")}})
	w.Delete(fakescw.Leases, w.IDs(fakescw.Leases)[0])

	for _, status := range []int{http.StatusServiceUnavailable, http.StatusForbidden} {
		w.answer(&fakescw.Reply{Status: status}, func(r fakescw.Request) bool { return r.ID != "" })
		w.expect("web", "IPAM did not return")
	}
}

func TestOneMachineFewerThanTheCountIsAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := emptyWorld(t)
		w.plan.Zones = []string{"fr-par-1"}
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			body := `{"servers": []}`
			if r.Page() == 1 {
				body = `{"servers": [{"id": "a"}]}`
			}
			return &fakescw.Reply{Status: http.StatusOK, Body: body, Header: map[string]string{"X-Total-Count": "2"}}
		}
		w.expect("", "counts 2 but its pages hold 1")
	})
}

func TestAnAddressThatIPAMListsTwiceIsKeptOnce(t *testing.T) {
	w := emptyWorld(t)
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	w.AddInstance(fakescw.Machine{Name: "web", NICs: []fakescw.NIC{network.On("10.0.0.5")}})
	w.Add(fakescw.Leases, fakescw.Location{Place: "fr-par"}, w.Get(fakescw.Leases, w.IDs(fakescw.Leases)[0]))

	equal(t, len(w.expect("web").Fleet.Leases), 1)
}
