package day2

import (
	"fmt"

	"scw-inventory/internal/value"
)

// The quirks of single modules that manager runs. ownEngines pairs each with its module.

// refuseShrinking saves a write that Block Storage would refuse.
func refuseShrinking(given, shown *value.Map) error {
	if has(*given, "size") && intAt(*given, "size") < intAt(*shown, "size") {
		return fmt.Errorf("size can only grow, and it is %d already", intAt(*shown, "size"))
	}
	return nil
}

// dropSinglePortRange allows for a security group rule showing a null last port when the range is a single port.
func dropSinglePortRange(given, shown *value.Map) error {
	firstPort := intAt(*shown, "dest_port_from")
	if has(*given, "dest_port_from") {
		firstPort = intAt(*given, "dest_port_from")
	}

	if !has(*shown, "dest_port_to") && intAt(*given, "dest_port_to") == firstPort {
		*given = without(*given, "dest_port_to")
	}
	return nil
}

// warnOfCheckedPort tells of a backend's health check that stays on the port that the traffic leaves.
func warnOfCheckedPort(t *task, planned change) {
	oldPort := intAt(planned.shown, "forward_port")
	if planned.changes("forward_port") && intAt(planned.merged, "health_check.port") == oldPort {
		t.warn("forward_port changes, but health_check.port stays on the old value, %d; set it too if it should follow",
			oldPort)
	}
}

// staleProxyOption names the option of a backend that would contradict the change, since two say the same thing.
func staleProxyOption(planned change) []string {
	const current, deprecated = "proxy_protocol", "send_proxy_v2"

	switch {
	case planned.changes(current) == planned.changes(deprecated):
		return nil
	case planned.changes(current):
		return []string{deprecated}
	}
	return []string{current}
}
