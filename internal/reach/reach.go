// Package reach tells whether SSH to a host can work, and what stops it. It judges what the API says,
// and connects to nothing.
package reach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/hostkey"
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
	Target  string          // what Ansible dials, or ""
	Address *models.Address // the host's own address that its ansible_host is, or nil
	Port    int             // 0 when compose sets it to what is no port

	Bastion      *models.Gateway // the gateway that the host jumps through, if any
	JumpHost     *Route          // the way to the user's own jump host, if the host has one
	ComposedJump bool            // the config composes another jump
	WhyNoJump    string          // set when bastion is on, and the host got no jump

	HostKey hostkey.Check
}

// Needs returns what Check must be given to judge a route: these sources, read around these hosts.
func (r Route) Needs() (hosts []*models.Host, sources []models.Source) {
	switch {
	case r.Address == nil:
	case r.Address.Via == nil && r.Address.Addr.Is4():
		sources = []models.Source{models.SourceSecurityGroups, models.SourceGateways, models.SourceVPC}
	case r.Address.Via == nil:
		sources = []models.Source{models.SourceSecurityGroups}
	case r.Bastion == nil && r.JumpHost == nil && !r.ComposedJump:
		sources = []models.Source{models.SourceInterfaceGroups, models.SourceForwards}
	default:
		sources = []models.Source{models.SourceInterfaceGroups}
	}

	if r.JumpHost == nil {
		return []*models.Host{r.Host}, sources
	}

	hosts, jumpSources := r.JumpHost.Needs()

	return append(hosts, r.Host), append(sources, jumpSources...)
}

// Check returns the findings, the worst first. There is at least one.
func Check(route Route, around Surroundings) []Finding {
	c := checker{Route: route, around: around}
	findings := slices.Concat(c.machine(), c.way())
	if key := route.HostKey; key.Method == hostkey.Refused {
		fix := strings.ToLower(key.Remedy()[:1]) + key.Remedy()[1:]
		findings = append(findings, Finding{Blocked, "its host key is " + key.String(), fix})
	}

	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.Verdict, a.Verdict) })
	return findings
}

func worst(findings []Finding) Verdict {
	return slices.MaxFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Verdict, b.Verdict) }).Verdict
}

type checker struct {
	Route
	around Surroundings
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
	case c.Target != c.Address.Addr.String():
		cause := fmt.Sprintf("compose sets ansible_ssh_host, which Ansible dials in place of %s", c.Address.Addr)
		return []Finding{{Unknown, cause, "choose the address with address_priority, or compose ansible_host"}}
	case c.Port == 0:
		return []Finding{{Unknown, "compose sets a port that is not a number from 1 to 65535", "correct that expression"}}
	case c.Address.Via != nil:
		return c.private()
	}
	return c.public()
}

func (c checker) public() []Finding {
	findings := c.publicGroup()
	if c.ComposedJump {
		findings = append(findings, Finding{Verdict: Unknown, Cause: "it depends on the jump that compose sets"})
	}

	for _, public := range c.Host.Public {
		switch {
		case public.Addr != c.Address.Addr:
		case public.Pending:
			findings = append(findings, Finding{Blocked, "the address is not attached yet", "wait until it is"})
		case public.Manual:
			findings = append(findings, Finding{Verdict: Unknown, Cause: "the system has to be configured for this address"})
		}
	}

	if c.Address.Addr.Is4() {
		findings = append(findings, c.defaultRoute()...)
	}
	return findings
}

// unread is the finding for a source that failed. The caller says why it did.
func unread(what string) []Finding {
	return []Finding{{Verdict: Unknown, Cause: what + " could not be read"}}
}
