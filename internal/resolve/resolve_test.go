package resolve

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/scwapi"
)

func TestOneNeverPicksAndNeverTrustsAPartialSearch(t *testing.T) {
	account := fakescw.NewAccount(1)
	account.AddInstance(fakescw.Machine{Name: "web-10"})
	paris := account.AddInstance(fakescw.Machine{Name: "web-1"})
	api := fakescw.New(account)

	client, err := scwapi.New(
		scwapi.Credentials{Secret: scwapi.NewSecret(fakescw.SecretKey), URL: "http://fake.invalid"},
		scwapi.Options{CallTimeout: time.Minute, Limiter: scwapi.NewLimiter(4), Transport: api},
	)
	if err != nil {
		t.Fatal(err)
	}

	expect := func(name, want string) {
		t.Helper()
		var searches []Search
		for _, zone := range []string{"fr-par-1", "fr-par-1", "nl-ams-1"} {
			searches = append(searches, Search{Client: client, Listing: catalog.InstanceServer.Listing(zone, "")})
		}

		match, err := One(t.Context(), "server", name, searches...)
		if got := fmt.Sprint(match.ID, " ", err); !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", name, got, want)
		}
	}

	expect("web-1", paris+" <nil>")
	expect("wbe-1", `did you mean "web-1"`)

	amsterdam := account.AddInstance(fakescw.Machine{Name: "web-1", Zone: "nl-ams-1"})
	expect("web-1", amsterdam+"  nl-ams-1")

	api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Place == "nl-ams-1" {
			return fakescw.Denied()
		}
		return nil
	}
	expect("web-10", "403")
}
