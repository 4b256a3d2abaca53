package main

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
)

// ranOnFeint is the modules whose example worked against that emulator, at its commit ea7296f.
var ranOnFeint = strings.Fields(`
	block_snapshot block_snapshot_info block_volume block_volume_info
	instance_image instance_image_info instance_ip instance_ip_info
	instance_placement_group instance_placement_group_info instance_placement_group_server_info
	instance_security_group instance_security_group_info instance_security_group_rule instance_security_group_rule_info
	instance_server instance_server_action instance_server_info instance_server_private_nic_info
	instance_server_type_info instance_server_user_data_info
	instance_snapshot instance_snapshot_info instance_volume instance_volume_info
	ipam_ip ipam_ip_info
	lb_acl lb_acl_info lb_backend lb_backend_info lb_frontend lb_frontend_acl_info lb_frontend_info lb_ip lb_ip_info
	lb_load_balancer lb_load_balancer_info lb_load_balancer_private_network_info lb_route lb_route_info
	vpc vpc_acl_info vpc_enable_routing_action vpc_info
	vpc_private_network vpc_private_network_enable_dhcp_action vpc_private_network_info
	vpc_route vpc_route_info vpc_subnet_info
`)

func modules() string {
	all := catalog.Modules()

	var out strings.Builder
	fmt.Fprintf(&out, "## The %d modules\n\n| Module | Does | Has met |\n|---|---|---|\n", len(all))
	for _, module := range all {
		met := "Only our fake"
		if slices.Contains(ranOnFeint, module.Name) {
			met = "feint too"
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s |\n", module.Name, module.Summary, met)
	}

	out.WriteString("\n## Fields that are refused\n\n| Module | Fields | Because |\n|---|---|---|\n")
	for _, module := range all {
		for _, omitted := range module.Omits {
			fmt.Fprintf(&out, "| `%s` | %s | %s |\n", module.Name, codeList(omitted.Names), omitted.Why)
		}
	}

	out.WriteString("\n## Calls that have no module\n\nThe names are those of Scaleway's Go SDK.\n\n")
	out.WriteString("| API | Why | Calls |\n|---|---|---|\n")
	for _, api := range catalog.APIs() {
		for _, refused := range api.Refused() {
			fmt.Fprintf(&out, "| %s | %s | %s |\n", api.Name, refused.Why, codeList(refused.Names))
		}
	}
	return out.String()
}
