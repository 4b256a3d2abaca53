package catalog

import "scw-inventory/internal/value"

func drainModule() Module {
	return Module{
		Name:          "lb_drain",
		Kind:          Custom,
		Summary:       "Take a machine out of every load balancer pool that holds it, or put it back",
		Resource:      InstanceServer,
		OtherMachines: []*Resource{MetalServer},
		Uses: map[*API][]string{
			instanceAPI: {"UpdateServer"},
			metalAPI:    {"UpdateServer"},
			lbAPI:       {"AddBackendServers", "RemoveBackendServers"},
		},
		AlsoNeeds:   []string{LB.WritePermission(), IPAMIP.ReadPermission(), PrivateNetwork.ReadPermission()},
		AlwaysWaits: true,
		Example:     []string{"server_name: web-1", "state: drained"},
		Notes: []string{
			"The machine is an Instance or an Elastic Metal server. Its pools are looked for in every zone and " +
				"project, and one that cannot be read is a failure.",
			"Each pool is first recorded as a tag of the machine, which starts with C(scw-drained=), so that a later " +
				"run from any controller can put it back. While it is drained, do not let Terraform or C(tags) " +
				"replace its tags: the record would be lost.",
			"Hosts may leave side by side. One that then finds a pool with no healthy server goes back, and fails.",
			"A machine that stays unhealthy after C(restored) stays in the pool, keeps its record, and fails the task.",
		},
		Options: []Option{
			{
				Name: "state", Required: true, Choices: []string{"drained", "restored"},
				Help: "Whether it is out of its pools, or back in those that are recorded.",
			},
			{
				Name: "required", Type: Bool, Default: value.Bool(true),
				Help: "Fail if it is in no pool and has no record.",
			},
			{
				Name: "force", Type: Bool, Default: value.Bool(false),
				Help: "Drain it even if a pool is left with no healthy server.",
			},
			{
				Name: "wait_healthy", Type: Bool, Default: value.Bool(true),
				Help: "With C(restored), wait until each balancer finds it healthy.",
			},
			{
				Name: "wait_timeout", Type: Int,
				Help: "The seconds to wait for its health. By default, two minutes and five of the backend's checks.",
			},
		},
		Returns: []Return{{
			Name: "backends", Type: "list",
			Help: "The pools that it is out of, or was put back in. Each has the balancer's C(id), C(name) and " +
				"C(zone), and C(backend_id), C(backend_name), C(address) and C(port).",
		}},
	}
}
