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
			"The machine is an Instance or an Elastic Metal server, with its flexible IPs. Its pools are looked for in " +
				"every zone and project. A balancer that cannot be read is a failure.",
			"Each pool is first recorded as a tag of the machine, which starts with C(scw-drained=), so that a later " +
				"run from any controller can put the machine back. Meanwhile, do not let Terraform replace the machine's " +
				"tags: the record would be lost.",
			"Hosts may leave side by side. A host that then finds a pool below C(min_healthy) goes back, and fails.",
			"A machine that stays unhealthy after C(restored) stays in the pool, keeps its record, and fails the task.",
		},
		Options: []Option{
			{
				Name: "state", Required: true, Choices: []string{"drained", "held", "restored"},
				Help: "C(drained) takes the machine out of its pools. C(held) also adds the tag C(scw-held), and rollouts " +
					"then skip the machine. C(restored) puts the machine back in the recorded pools, and ends a hold.",
			},
			{
				Name: "required", Type: Bool, Default: value.Bool(true),
				Help: "Fail if the machine is in no pool and has no record.",
			},
			{
				Name: "min_healthy", Type: Int, Default: value.Int(1),
				Help: "How many healthy servers each pool must keep. Use 0 for a pool whose servers are all sick.",
			},
			{
				Name: "force", Type: Bool, Default: value.Bool(false),
				Help: "Drain the machine whatever C(min_healthy) says, and even if it is a Kapsule node.",
			},
			{
				Name: "end_hold", Type: Bool, Default: value.Bool(true),
				Help: "With C(false), C(restored) leaves a held machine out of its pools, and warns.",
			},
			{
				Name: "wait_healthy", Type: Bool, Default: value.Bool(true),
				Help: "With C(restored), wait until each balancer finds the machine healthy.",
			},
			{
				Name: "wait_timeout", Type: Int,
				Help: "The seconds to wait for the machine's health. By default, two minutes and five of the backend's checks.",
			},
		},
		Returns: []Return{
			{
				Name: "backends", Type: "list",
				Help: "The pools that the machine is out of, or was put back in. Each has the balancer's C(id), C(name) and " +
					"C(zone), and C(backend_id), C(backend_name), C(address) and C(port). In check mode, a pool that the " +
					"machine would leave also has C(healthy), the addresses that pass its checks.",
			},
			{
				Name: "machine", Type: "dict", Returned: "in check mode",
				Help: "The machine as the task found it: its C(state) and C(addresses), and whether it is C(drained), " +
					"C(held) or a C(kapsule) node.",
			},
		},
	}
}
