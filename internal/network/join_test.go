package network

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/models"
)

func TestJoin(t *testing.T) {
	ip := netip.MustParseAddr
	gateway := models.Gateway{ID: "g", Links: []models.GatewayLink{{NetworkID: "old"}}}
	host := Join(&models.Fleet{
		Machines: []*models.Machine{{
			Public: []models.PublicAddress{{Addr: ip("192.0.2.1"), Dynamic: true}, {Addr: ip("192.0.2.2")}, {Addr: ip("192.0.2.2")}},
			Attachments: []models.Attachment{
				{ID: "a", NetworkID: "unlisted", Created: time.Unix(2, 0)}, {ID: "b", NetworkID: "old", Created: time.Unix(1, 0)},
			},
		}},
		// Two accounts that see the same things give each twice.
		Leases: []models.Lease{
			{AttachmentID: "a", Addr: ip("10.0.0.1")}, {AttachmentID: "b", Addr: ip("fd00::1")}, {AttachmentID: "b", Addr: ip("10.9.0.1")},
			{AttachmentID: "b", Addr: ip("10.9.0.1")}, {AttachmentID: "another's", Addr: ip("10.0.0.2")},
		},
		Networks: []models.Network{{ID: "old", Name: "backend", VPCID: "v"}},
		VPCs:     []models.VPC{{ID: "v", Name: "core"}},
		Gateways: []models.Gateway{gateway, gateway},
	})[0]
	var got []string
	for _, address := range host.Addresses {
		line := fmt.Sprint(address.Addr, " ", address.Family(), " ", address.Note)
		if address.Via != nil {
			line += fmt.Sprint(address.Via.Network, " ", len(address.Via.Network.Gateways))
		}
		got = append(got, line)
	}
	want := []string{
		"10.9.0.1 private_ipv4 backend (VPC core) 1",
		"fd00::1 private_ipv6 backend (VPC core) 1",
		"10.0.0.1 private_ipv4 unlisted 0",
		"192.0.2.2 public_ipv4 ",
		"192.0.2.1 public_ipv4 dynamic",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
