package providers

import (
	"fmt"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scaleway/scaleway-sdk-go/api/account/v3"
	apple "github.com/scaleway/scaleway-sdk-go/api/applesilicon/v1alpha1"
	"github.com/scaleway/scaleway-sdk-go/api/baremetal/v1"
	baremetalv3 "github.com/scaleway/scaleway-sdk-go/api/baremetal/v3"
	"github.com/scaleway/scaleway-sdk-go/api/dedibox/v1"
	"github.com/scaleway/scaleway-sdk-go/api/instance/v1"
	"github.com/scaleway/scaleway-sdk-go/api/ipam/v1"
	"github.com/scaleway/scaleway-sdk-go/api/lb/v1"
	"github.com/scaleway/scaleway-sdk-go/api/vpc/v2"
	"github.com/scaleway/scaleway-sdk-go/api/vpcgw/v2"
	"github.com/scaleway/scaleway-sdk-go/scw"

	"scw-inventory/internal/scwapi"
)

// recorder keeps the request that the SDK sends, and sends it nowhere.
type recorder struct{ last *http.Request }

func (r *recorder) Do(request *http.Request) (*http.Response, error) {
	if request.URL.Path != "/metadata" {
		r.last = request
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(strings.NewReader("{}"))}, nil
}

// A field that the API renames would decode as empty and give a mute fleet. This fails first.
func TestListingsAgreeWithTheSDK(t *testing.T) {
	const zone, region, id = "fr-par-1", "fr-par", "11111111-1111-4111-8111-111111111111"
	sent := &recorder{}
	c, err := scw.NewClient(scw.WithHTTPClient(sent), scw.WithAPIURL("http://sdk.invalid"), scw.WithDefaultZone(zone), scw.WithDefaultRegion(region))
	if err != nil {
		t.Fatal(err)
	}
	named := func(kind string) scwapi.Listing {
		_, readers := newFetch(Plan{Scope: Scope{Zones: []string{zone}}, Accounts: []Account{{}}})
		listings, _ := kinds[slices.Index(Kinds(), kind)].listings(readers[0])
		return listings[0].InProject(id)
	}
	for _, pair := range []struct {
		ours   scwapi.Listing
		wire   any
		theirs any // the SDK's method
	}{
		{instanceServers(zone).InProject(id), instanceServer{}, instance.NewAPI(c).ListServers},
		{metalServers(zone).InProject(id), metalServer{}, baremetal.NewAPI(c).ListServers},
		{metalAttachments(zone).InProject(id), attachment{}, baremetalv3.NewPrivateNetworkAPI(c).ListServerPrivateNetworks},
		{appleServers(zone).InProject(id), appleServer{}, apple.NewAPI(c).ListServers},
		{appleAttachments(zone).InProject(id), attachment{}, apple.NewPrivateNetworkAPI(c).ListServerPrivateNetworks},
		{dediboxServers(zone).InProject(id), dediboxServer{}, dedibox.NewAPI(c).ListServers},
		{ipamAddresses(region).InProject(id).With("ip_ids", id), ipamAddress{}, ipam.NewAPI(c).ListIPs},
		{privateNetworks(region), privateNetwork{}, vpc.NewAPI(c).ListPrivateNetworks},
		{vpcs(region), idAndName{}, vpc.NewAPI(c).ListVPCs},
		{publicGateways(zone).With("include_legacy", "true"), gateway{}, vpcgw.NewAPI(c).ListGateways},
		{projectsOf(id), idAndName{}, account.NewProjectAPI(c).ListProjects},
		{named("security_group"), idAndName{}, instance.NewAPI(c).ListSecurityGroups},
		{named("placement_group"), idAndName{}, instance.NewAPI(c).ListPlacementGroups},
		{named("volume"), idAndName{}, instance.NewAPI(c).ListVolumes},
		{named("snapshot"), idAndName{}, instance.NewAPI(c).ListSnapshots},
		{named("image"), idAndName{}, instance.NewAPI(c).ListImages},
		{named("lb"), idAndName{}, lb.NewZonedAPI(c).ListLBs},
	} {
		method, ours := reflect.ValueOf(pair.theirs), pair.ours.Page(1, 1)
		request := reflect.New(method.Type().In(0).Elem())
		for field, v := range request.Elem().Fields() {
			switch {
			case v.Kind() == reflect.Pointer:
				v.Set(reflect.New(field.Type.Elem()))
			case field.Name == "IPIDs":
				v.Set(reflect.ValueOf([]string{id}))
			case strings.HasPrefix(field.Name, "Order"):
				offered := v.MethodByName("Values").Call(nil)[0]
				if order := ours.Query.Get("order") + ours.Query.Get("order_by"); order == "" || !strings.Contains(fmt.Sprint(offered), order) {
					t.Errorf("%s: the order %q is none of %v", ours.Path, order, offered)
				}
			}
		}
		method.Call([]reflect.Value{request})
		if sent.last.URL.Path != ours.Path {
			t.Errorf("we call %s, and the SDK %s", ours.Path, sent.last.URL.Path)
		}
		for parameter := range ours.Query {
			if !sent.last.URL.Query().Has(parameter) {
				t.Errorf("%s: the SDK has no parameter %s", ours.Path, parameter)
			}
		}
		items, listed := jsonField(method.Type().Out(0).Elem(), pair.ours.Key)
		if !listed {
			t.Fatalf("%s: the SDK's reply has no %s", ours.Path, pair.ours.Key)
		}
		compareFields(t, ours.Path, reflect.TypeOf(pair.wire), items.Elem())
	}
	compareFields(t, "a Dedibox", reflect.TypeFor[dediboxDetail](), reflect.TypeFor[dedibox.Server]())
}

func jsonField(object reflect.Type, name string) (reflect.Type, bool) {
	for field := range object.Fields() {
		if tagged, _, _ := strings.Cut(field.Tag.Get("json"), ","); tagged == name {
			return field.Type, true
		}
	}
	return nil, false
}

func compareFields(t *testing.T, path string, ours, theirs reflect.Type) {
	for ours.Kind() == reflect.Pointer {
		ours = ours.Elem()
	}
	for theirs.Kind() == reflect.Pointer {
		theirs = theirs.Elem()
	}
	isAddress := theirs.Name() == "IP" && theirs.PkgPath() == "net" || theirs == reflect.TypeFor[scw.IPNet]()
	isWhole := func(k reflect.Kind) bool { return k >= reflect.Int && k <= reflect.Uint64 }
	switch {
	case ours.Kind() == reflect.String && isAddress, isWhole(ours.Kind()) && isWhole(theirs.Kind()), ours == reflect.TypeFor[time.Time]() && ours == theirs:
	case ours.Kind() != theirs.Kind():
		t.Errorf("%s: we read a %s, and the SDK a %s", path, ours, theirs)
	case ours.Kind() == reflect.Slice:
		compareFields(t, path, ours.Elem(), theirs.Elem())
	case ours.Kind() == reflect.Struct:
		for field := range ours.Fields() {
			name := field.Tag.Get("json")
			if match, exists := jsonField(theirs, name); exists && name != "" {
				compareFields(t, path+"."+name, field.Type, match)
			} else {
				t.Errorf("%s: the SDK has no field %q", path, name)
			}
		}
	}
}
