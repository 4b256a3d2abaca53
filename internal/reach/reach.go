// Package reach tells whether SSH to a host can work, and what stops it. It judges what the API says,
// and connects to nothing.
package reach

import (
	"cmp"
	"fmt"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// Verdict is whether SSH can work.
type Verdict int

// The verdicts. A later one is worse.
const (
	Open       Verdict = iota
	Restricted         // only from some sources
	Unknown
	Blocked
)

// Finding is what one thing on the way does to the connection.
type Finding struct {
	Verdict Verdict
	Cause   string
	Fix     string // the one thing to change, if there is one
}

// Route is how Ansible would connect to a host.
type Route struct {
	Host    *models.Host
	Target  string          // its ansible_host, or ""
	Address *models.Address // the host's own address that Target is, or nil
	Port    int

	Bastion   *models.Gateway // our jump, if it has one
	OwnJump   bool            // the config composes another jump
	WhyNoJump string          // set when bastion is on, and it got none
}

// Check returns the findings, the worst first. There is at least one. around is what was read about the host.
func Check(route Route, around *models.Fleet) []Finding {
	c := checker{Route: route, around: around}
	findings := slices.Concat(c.machine(), c.way())

	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.Verdict, a.Verdict) })
	return findings
}

type checker struct {
	Route
	around *models.Fleet
}

func (c checker) machine() []Finding {
	host := c.Host
	state := "it is " + text.Safe(host.State)

	switch host.CommonState() {
	case "running":
	case "stopped", "stopped in place":
		return []Finding{{Blocked, state, "start it" + poweronModules[host.Product]}}
	case "starting", "rebooting", "delivering", "resetting", "reinstalling":
		return []Finding{{Blocked, state, "wait until it runs"}}
	default:
		return []Finding{{Verdict: Unknown, Cause: state + ", not running"}}
	}

	if host.Product == models.ElasticMetal && host.Detail("install_status") != "completed" {
		return []Finding{{Unknown, "the API shows no system installed on it", "install one, or wait for the install"}}
	}
	return nil
}

var poweronModules = map[models.Product]string{
	models.Instance:     ": scw.day2.instance_server_action with action: poweron",
	models.ElasticMetal: ": scw.day2.baremetal_server_action with action: poweron",
}

func (c checker) way() []Finding {
	switch {
	case c.Target == "" && len(c.Host.Addresses) == 0:
		return []Finding{{Blocked, "it has no address", "give it a public IP, or attach it to a Private Network"}}
	case c.Target == "":
		fix := "add " + string(c.Host.Addresses[0].Family()) + " to address_priority"
		return []Finding{{Unknown, "none of its addresses is eligible, so Ansible would dial its name", fix}}
	case c.Address == nil:
		cause := fmt.Sprintf("compose sets ansible_host to %s, which is none of its addresses", text.Quote(c.Target))
		return []Finding{{Verdict: Unknown, Cause: cause}}
	case c.Address.Via != nil:
		return c.private()
	}
	return c.public()
}

func (c checker) public() []Finding {
	findings := c.securityGroup()

	for _, public := range c.Host.Public {
		switch {
		case public.Addr != c.Address.Addr:
		case public.Pending:
			findings = append(findings, Finding{Blocked, "the address is not attached yet", "wait until it is"})
		case public.Manual:
			findings = append(findings, Finding{Verdict: Unknown, Cause: "the system has to be configured for this address"})
		}
	}

	if c.Address.Addr.Is4() && len(c.Host.Connections) > 0 {
		findings = append(findings, c.defaultRoute()...)
	}
	return findings
}

// unread is the finding for a source that failed. The caller says why it did.
func unread(what string) []Finding {
	return []Finding{{Verdict: Unknown, Cause: what + " could not be read"}}
}
