// Package hostvars is the one definition of a host's variables.
// Output, snapshots and expressions all read it.
package hostvars

import (
	"scw-inventory/internal/address"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/value"
)

// The variables that other packages speak of.
const (
	Raw         = "scaleway_raw"
	ProjectName = "scaleway_project_name"
	Profile     = "scaleway_profile"
	Bastion     = openssh.BastionVariable
	SSHUser     = openssh.UserVariable
)

// Input is what the variables are made from: a host, and how it is reached.
type Input struct {
	*models.Host
	Address      *models.Address // nil when none was chosen
	Jump         address.Jump
	HostKey      hostkey.Check
	HostKeyAlias bool // its address is another host's too, behind another bastion
}

// A variable's get returns nil when the host does not have it. The table is in the order of the output.
var variables = []struct {
	name string
	get  func(Input) value.Value
}{
	{models.AnsibleHost, ansibleHost},
	{models.AnsibleSSHArgs, sshArguments},
	{"scaleway_address_source", addressSource},
	{"scaleway_apple_silicon", productDetails(models.AppleSilicon)},
	{Bastion, bastion},
	{"scaleway_dedibox", productDetails(models.Dedibox)},
	{"scaleway_elastic_metal", productDetails(models.ElasticMetal)},
	{facts.FirewallVariable, firewall},
	{hostkey.OfHost.Method, func(in Input) value.Value { return in.HostKey.MethodValue() }},
	{hostkey.OfHost.Keys, func(in Input) value.Value { return in.HostKey.KeysValue() }},
	{"scaleway_hostname", func(in Input) value.Value { return value.String(in.Hostname) }},
	{"scaleway_id", func(in Input) value.Value { return value.String(in.ID) }},
	{"scaleway_instance", productDetails(models.Instance)},
	{"scaleway_kapsule", kapsule},
	{"scaleway_labels", labels},
	{facts.LifecycleVariable, lifecycle},
	{facts.LoadBalancersVariable, loadBalancers},
	{"scaleway_name", func(in Input) value.Value { return value.String(in.Name) }},
	{"scaleway_organization_id", func(in Input) value.Value { return value.String(in.OrganizationID) }},
	{"scaleway_private_ipv4", addressesOf(models.PrivateIPv4)},
	{"scaleway_private_ipv6", addressesOf(models.PrivateIPv6)},
	{"scaleway_private_networks", networks},
	{"scaleway_product", func(in Input) value.Value { return value.String(in.Product) }},
	{Profile, func(in Input) value.Value { return orAbsent(in.Profile) }},
	{"scaleway_project_id", func(in Input) value.Value { return value.String(in.ProjectID) }},
	{ProjectName, func(in Input) value.Value { return orAbsent(in.ProjectName) }},
	{"scaleway_public_ipv4", addressesOf(models.PublicIPv4)},
	{"scaleway_public_ipv6", addressesOf(models.PublicIPv6)},
	{Raw, raw},
	{"scaleway_region", func(in Input) value.Value { return value.String(in.Region()) }},
	{facts.ServicesVariable, services},
	{SSHUser, func(in Input) value.Value { return orAbsent(in.SSHUser) }},
	{"scaleway_state", func(in Input) value.Value { return value.String(in.State) }},
	{"scaleway_tags", func(in Input) value.Value { return value.Strings(in.Tags) }},
	{facts.TypeVariable, serverType},
	{facts.VolumesVariable, volumes},
	{"scaleway_zone", func(in Input) value.Value { return value.String(in.Zone) }},
}

// Names returns every variable that a host can have.
func Names() []string {
	names := make([]string, len(variables))
	for i, variable := range variables {
		names[i] = variable.name
	}
	return names
}

// IsOptIn tells whether hosts only have a variable when the config asks for it.
func IsOptIn(name string) bool {
	isOfHostKeys := name == hostkey.OfHost.Method || name == hostkey.OfHost.Keys
	return name == Raw || name == ProjectName || isOfHostKeys || len(facts.OfVariable(name)) > 0
}

// Variables returns the host's variables, in a new map.
func (in Input) Variables() value.Map {
	all := make(value.Map, 0, len(variables))
	for _, variable := range variables {
		v := variable.get(in)
		if v != nil {
			all = append(all, value.Entry{Key: variable.name, Value: v})
		}
	}
	return all
}
