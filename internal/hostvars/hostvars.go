// Package hostvars is the one definition of a host's variables. Output, snapshots and expressions all read it.
package hostvars

import (
	"scw-inventory/internal/address"
	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// The variables that other packages speak of.
const (
	Raw         = "scaleway_raw"
	ProjectName = "scaleway_project_name"
	Profile     = "scaleway_profile"
	Bastion     = "scaleway_bastion"
	SSHUser     = "scaleway_ssh_user"
)

// Facts is a host and how it is reached.
type Facts struct {
	*models.Host
	Address      *models.Address // nil when none was chosen
	Jump         address.Jump
	HostKeyAlias bool // its address is another host's too, behind another bastion
}

// A variable's get returns nil when the host does not have it. The table is in the order of the output.
var variables = []struct {
	name string
	get  func(Facts) value.Value
}{
	{models.AnsibleHost, ansibleHost},
	{models.AnsibleSSHArgs, sshArguments},
	{"scaleway_address_source", addressSource},
	{"scaleway_apple_silicon", details(models.AppleSilicon)},
	{Bastion, bastion},
	{"scaleway_dedibox", details(models.Dedibox)},
	{"scaleway_elastic_metal", details(models.ElasticMetal)},
	{"scaleway_hostname", func(f Facts) value.Value { return value.String(f.Hostname) }},
	{"scaleway_id", func(f Facts) value.Value { return value.String(f.ID) }},
	{"scaleway_instance", details(models.Instance)},
	{"scaleway_kapsule", kapsule},
	{"scaleway_labels", labels},
	{"scaleway_name", func(f Facts) value.Value { return value.String(f.Name) }},
	{"scaleway_organization_id", func(f Facts) value.Value { return value.String(f.OrganizationID) }},
	{"scaleway_private_ipv4", family(models.PrivateIPv4)},
	{"scaleway_private_ipv6", family(models.PrivateIPv6)},
	{"scaleway_private_networks", networks},
	{"scaleway_product", func(f Facts) value.Value { return value.String(f.Product) }},
	{Profile, func(f Facts) value.Value { return orAbsent(f.Profile) }},
	{"scaleway_project_id", func(f Facts) value.Value { return value.String(f.ProjectID) }},
	{ProjectName, func(f Facts) value.Value { return orAbsent(f.ProjectName) }},
	{"scaleway_public_ipv4", family(models.PublicIPv4)},
	{"scaleway_public_ipv6", family(models.PublicIPv6)},
	{Raw, raw},
	{"scaleway_region", func(f Facts) value.Value { return value.String(f.Region()) }},
	{SSHUser, func(f Facts) value.Value { return orAbsent(f.SSHUser) }},
	{"scaleway_state", func(f Facts) value.Value { return value.String(f.State) }},
	{"scaleway_tags", func(f Facts) value.Value { return value.Strings(f.Tags) }},
	{"scaleway_zone", func(f Facts) value.Value { return value.String(f.Zone) }},
}

// Names returns every variable that a host can have.
func Names() []string {
	names := make([]string, len(variables))
	for i, variable := range variables {
		names[i] = variable.name
	}
	return names
}

// Variables returns the host's variables, in a new map.
func (f Facts) Variables() value.Map {
	all := make(value.Map, 0, len(variables))
	for _, variable := range variables {
		if v := variable.get(f); v != nil {
			all = append(all, value.Entry{Key: variable.name, Value: v})
		}
	}
	return all
}
