package day2

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/slice"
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

// reconcileReverses allows for IPAM adding a final dot to each hostname, and keeping entries of its own.
func reconcileReverses(given, shown *value.Map) error {
	if !has(*given, "reverses") {
		return nil
	}

	spellings := map[string]value.Value{} // the task's, by plain hostname
	for _, reverse := range listAt(*given, "reverses") {
		spellings[plainHostname(reverse)] = at(reverse.(value.Map), "hostname")
	}

	reverses := slice.Filter(listAt(*shown, "reverses"), func(reverse value.Value) bool {
		hostname := plainHostname(reverse)
		return spellings[hostname] != nil || !strings.HasSuffix(hostname, ".scw.cloud")
	})
	for i, reverse := range reverses {
		if spelling := spellings[plainHostname(reverse)]; spelling != nil {
			respelled := slices.Clone(reverse.(value.Map))
			respelled.Set("hostname", spelling)
			reverses[i] = respelled
		}
	}

	shown.Set("reverses", reverses)
	return nil
}

func plainHostname(reverse value.Value) string {
	fields, _ := reverse.(value.Map)
	return strings.ToLower(strings.TrimSuffix(fields.Text("hostname"), "."))
}

// warnOfShrinkingAutoscaled tells of a size that deletes nodes which the autoscaler may have added for a reason.
func warnOfShrinkingAutoscaled(t *task, planned change) {
	oldSize, newSize := intAt(planned.shown, "size"), intAt(planned.merged, "size")
	if newSize < oldSize && isTrue(planned.merged, "autoscaling") {
		t.warn("size shrinks the pool from %d nodes to %d, but the pool has autoscaling, which may have added them; "+
			"set min_size and max_size, and leave size out", oldSize, newSize)
	}
}
