package audit

import (
	"fmt"
	"testing"
	"time"

	"scw-inventory/internal/models"
)

func TestAnExceptionHoldsThroughItsDateInUTC(t *testing.T) {
	exception := Exception{ExpiresAt: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)}

	for written, want := range map[string]bool{
		"2027-03-01T23:59:59Z":      false,
		"2027-03-02T00:30:00+01:00": false,
		"2027-03-02T00:00:00Z":      true,
	} {
		now, err := time.Parse(time.RFC3339, written)
		if err != nil || exception.hasExpired(now) != want {
			t.Errorf("at %s, expired should be %v: %v", written, want, err)
		}
	}
}

func TestAllowedPortsAreTakenOutOfARange(t *testing.T) {
	span := func(protocol models.Protocol, first, last int) models.PortRange {
		return models.PortRange{Protocol: protocol, First: first, Last: last}
	}
	open := []models.PortRange{span(models.TCP, 20, 30), span(models.TCP, 80, 80), span(models.UDP, 22, 22)}
	allowed := []models.PortRange{span(models.TCP, 22, 23), span(models.TCP, 30, 90)}

	if got := fmt.Sprint(unallowed(open, allowed)); got != "[tcp/20-21 tcp/24-29 udp/22]" {
		t.Error(got)
	}
}
