package audit

import (
	"fmt"
	"net/netip"
	"testing"

	"scw-inventory/internal/models"
)

func span(protocol models.Protocol, first, last int) models.PortRange {
	return models.PortRange{Protocol: protocol, First: first, Last: last}
}

func TestOpenPorts(t *testing.T) {
	opening := func(ports ...models.PortRange) *models.Firewall {
		return &models.Firewall{Group: &models.SecurityGroup{Name: "edge"}, Open: ports}
	}
	forwarding := func(protocol string, public, private int) *models.Firewall {
		gateway := &models.Gateway{Addr: netip.MustParseAddr("192.0.2.9")}
		forward := models.Forward{Protocol: protocol, PublicPort: public, PrivatePort: private}
		return &models.Firewall{Forwarded: []models.ForwardedPort{{Gateway: gateway, Forward: forward}}}
	}
	https := span(models.TCP, 443, 443)

	for name, c := range map[string]struct {
		firewall *models.Firewall
		want     string
	}{
		"an allowed port":              {opening(https), ""},
		"only the other port is named": {opening(span(models.TCP, 22, 22), https), `group "edge" opens tcp/22;`},
		"a range is named whole":       {opening(span(models.TCP, 1, 65535)), "opens tcp/1-65535;"},
		"UDP on an allowed TCP port":   {opening(span(models.UDP, 443, 443)), "opens udp/443;"},
		"no security group":            {&models.Firewall{Open: opening(span(models.TCP, 1, 99)).Open}, "no security"},
		"a forward to an allowed port": {forwarding("tcp", 8443, 443), ""},
		"a forward to another port":    {forwarding("tcp", 443, 22), "forwards 192.0.2.9 port 443 to its tcp/22;"},
		"a forward of both protocols":  {forwarding("both", 443, 443), "port 443 to its udp/443;"},
		"the firewall was not read":    {nil, "unchecked: web could not be judged"},
	} {
		t.Run(name, func(t *testing.T) {
			web := decided("p1", "web")
			if c.firewall != nil {
				web.Host.Facts = &models.Facts{Known: []models.Fact{models.FactFirewall}, Firewall: *c.firewall}
			}
			expectVerdict(t, checkOf("open_ports"), inputOf(web), c.want)
		})
	}
}

func TestAllowedPortsAreTakenOutOfARange(t *testing.T) {
	open := []models.PortRange{span(models.TCP, 20, 30), span(models.TCP, 80, 80), span(models.UDP, 22, 22)}
	allowed := []models.PortRange{span(models.TCP, 22, 23), span(models.TCP, 30, 90)}

	equal(t, fmt.Sprint(unallowed(open, allowed)), "[tcp/20-21 tcp/24-29 udp/22]")
}
