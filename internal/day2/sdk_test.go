package day2

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scaleway/scaleway-sdk-go/api/instance/v1"
	"github.com/scaleway/scaleway-sdk-go/api/lb/v1"
	"github.com/scaleway/scaleway-sdk-go/scw"

	"scw-inventory/internal/value"
)

// sdk drives the SDK's own methods with every field set, and keeps what they send.
type sdk struct {
	request *http.Request
	body    value.Map
}

func (s *sdk) Do(request *http.Request) (*http.Response, error) {
	if request.URL.Path != "/metadata" {
		s.request, s.body = request, nil
		if request.Body != nil {
			sent, _ := io.ReadAll(request.Body)
			decoded, _ := value.Decode(sent)
			s.body, _ = decoded.(value.Map)
		}
	}
	return &http.Response{StatusCode: http.StatusTeapot, Body: http.NoBody}, nil
}

func (s *sdk) drive(api any, name string) reflect.Type {
	method := reflect.ValueOf(api).MethodByName(name)
	request := reflect.New(method.Type().In(0)).Elem()
	fill(request, 0)
	method.Call([]reflect.Value{request})
	return method.Type()
}

func fill(v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case depth > 8 || !v.CanSet():
	case v.Type() == reflect.TypeFor[scw.Zone]():
		v.SetString("fr-par-1")
	case v.Type() == reflect.TypeFor[net.IP]():
		v.SetBytes(net.IPv4(192, 0, 2, 1))
	case v.Type() == reflect.TypeFor[net.IPMask]():
		v.SetBytes(net.CIDRMask(32, 32))
	case v.Type() == reflect.TypeFor[instance.NullableStringValue]():
		v.FieldByName("Value").SetString("x")
	case kind == reflect.String:
		v.SetString("x")
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(1e6)
	case v.CanUint():
		v.SetUint(1)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), depth+1)
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0), depth+1)
		fill(v.Index(1), depth+1)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, depth+1)
		}
	}
}

func (s *sdk) expect(t *testing.T, method, path string) {
	t.Helper()
	path = strings.NewReplacer("{zone}", "fr-par-1", "{parent}", "x").Replace(path)
	if s.request.Method != method || s.request.URL.Path != path {
		t.Errorf("we send %s %s, and the SDK %s %s", method, path, s.request.Method, s.request.URL.Path)
	}
}

// The SDK's noun for each resource, and the fields of its update that no module offers: those that
// are deprecated, have no effect, are secret, or replace a whole collection.
var inTheSDK = map[*resource][2]string{
	&server:            {"Server", "admin_password_encryption_ssh_key_id enable_ipv6 private_nics public_ips routed_ip_enabled volumes"},
	&instanceIP:        {"IP", "type"},
	&volume:            {"Volume"},
	&snapshot:          {"Snapshot"},
	&image:             {"Image"},
	&placementGroup:    {"PlacementGroup"},
	&securityGroup:     {"SecurityGroup", "organization_default"},
	&securityGroupRule: {"SecurityGroupRule"},
	&privateNIC:        {"PrivateNIC"},
	&balancer:          {"LB"},
	&backend:           {"Backend", "send_proxy_v2"},
	&frontend:          {"Frontend", "certificate_id"},
	&acl:               {"ACL"},
	&route:             {"Route"},
	&balancerIP:        {"IP"},
}

func TestDeclarationsAgreeWithTheSDK(t *testing.T) {
	s := &sdk{}
	client, err := scw.NewClient(scw.WithHTTPClient(s), scw.WithAPIURL("http://sdk.invalid"))
	if err != nil {
		t.Fatal(err)
	}
	instances, balancers := instance.NewAPI(client), lb.NewZonedAPI(client)
	for _, r := range slices.Concat(instanceResources, balancerResources) {
		t.Run(r.module, func(t *testing.T) {
			api, noun, item := any(balancers), inTheSDK[r][0], cmp.Or(r.item, r.list)+"/x"
			if slices.Contains(instanceResources, r) {
				api = instances
			}
			listing := s.drive(api, "List"+noun+"s")
			s.expect(t, http.MethodGet, r.list)
			checkListing(t, r, s.request.URL.Query())
			listed := fieldType(t, listing.Out(0), r.many).Elem()

			read := s.drive(api, "Get"+noun).Out(0)
			if s.expect(t, http.MethodGet, item); api == any(instances) {
				read = fieldType(t, read, r.one)
			}
			if read != listed {
				t.Errorf("a read gives a %s, and the listing a %s", read, listed)
			}
			if r.parentField != "" {
				fieldType(t, read, r.parentField)
			}

			s.drive(api, "Update"+noun)
			s.expect(t, r.method, item)
			checkFields(t, r.fields, s.body, read, inTheSDK[r][1])
		})
	}

	request := s.drive(instances, "ServerAction").In(0)
	s.expect(t, serverAction.method, server.list+"/x"+serverAction.subpath)
	checkChoices(t, serverAction.options[0], fieldType(t, request, "action"))
	for name, method := range map[string]string{"AddBackendServers": http.MethodPost, "RemoveBackendServers": http.MethodDelete} {
		s.drive(balancers, name)
		if s.expect(t, method, backend.item+"/x"+backendServer.subpath); value.JSON(s.body) != `{"server_ip": ["x", "x"]}` {
			t.Errorf("%s sends %s", name, value.JSON(s.body))
		}
	}
}

func checkListing(t *testing.T, r *resource, theirs url.Values) {
	ours := (&task{given: value.Map{{Key: "project_id", Value: value.String("x")}, {Key: "organization_id", Value: value.String("x")}}}).listing(r, "x").Page(1, 1).Query
	for _, filter := range r.filters {
		if ours.Set(filter.name, ""); filter.kind == list && filter.joined != (len(theirs[filter.name]) == 1) {
			t.Errorf("the SDK sends %s as %q", filter.name, theirs[filter.name])
		}
	}
	for parameter := range ours {
		if !theirs.Has(parameter) {
			t.Errorf("the SDK has no parameter %s", parameter)
		}
	}
	if r.ordered != (theirs.Has("order") || theirs.Has("order_by")) || r.owned != (theirs.Has("project") || theirs.Has("project_id")) {
		t.Errorf("ordered = %v and owned = %v, but the SDK sends %v", r.ordered, r.owned, theirs)
	}
}

func checkFields(t *testing.T, fields []option, sent value.Map, read reflect.Type, notOffered string) {
	var others []string
	for _, entry := range sent {
		if !slices.ContainsFunc(fields, func(o option) bool { return strings.Split(cmp.Or(o.write, o.name), ".")[0] == entry.Key }) {
			others = append(others, entry.Key)
		}
	}
	if got := strings.Join(others, " "); got != notOffered {
		t.Errorf("the SDK also sends %q, and only %q is left out on purpose", got, notOffered)
	}
	for _, field := range fields {
		written, readAs := at(sent, cmp.Or(field.write, field.name)), fieldType(t, read, cmp.Or(field.read, field.name))
		if written.Kind() != field.kind.unset.Kind() {
			t.Errorf("we send %s as a %s, and the SDK as a %s", field.name, field.kind.unset.Kind(), written.Kind())
		}
		if inner, isObject := written.(value.Map); isObject {
			checkFields(t, field.fields, inner, readAs, "")
		}
		checkChoices(t, field, readAs)
	}
}

func checkChoices(t *testing.T, o option, enum reflect.Type) {
	method := reflect.Zero(enum).MethodByName("Values")
	if method.IsValid() != (o.choices != nil) {
		t.Errorf("%s has the choices %v, and is a %s in the SDK", o.name, o.choices, enum)
		return
	}
	for _, choice := range o.choices {
		if theirs := fmt.Sprintf("%q", method.Call(nil)[0]); !strings.Contains(theirs, `"`+choice+`"`) {
			t.Errorf("%s: %s is none of %s", o.name, choice, theirs)
		}
	}
}

// fieldType follows a dotted path of JSON names.
func fieldType(t *testing.T, object reflect.Type, path string) reflect.Type {
	name, rest, deeper := strings.Cut(path, ".")
	for field := range object.Elem().Fields() {
		if tagged, _, _ := strings.Cut(field.Tag.Get("json"), ","); tagged == name && deeper {
			return fieldType(t, field.Type, rest)
		} else if tagged == name {
			return field.Type
		}
	}
	t.Fatalf("%s has no field %s", object, name)
	return nil
}
