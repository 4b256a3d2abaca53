package models

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"scw-inventory/internal/place"
)

// The tags that lb_drain writes on a machine.
const (
	// DrainTagPrefix starts the tag of a DrainRecord.
	DrainTagPrefix = "scw-drained="
	// HoldTag marks a machine that was drained on purpose. No rollout puts that machine back.
	HoldTag = "scw-held"
)

// IsDrainTag tells whether a tag starts like a drain record.
func IsDrainTag(tag string) bool { return strings.HasPrefix(tag, DrainTagPrefix) }

// IsDrainOrHoldTag tells whether lb_drain owns a tag. Such a tag comes and goes, so it makes no label and no group.
func IsDrainOrHoldTag(tag string) bool { return IsDrainTag(tag) || tag == HoldTag }

// DrainRecord is a place in a pool that a machine has left, or is about to leave.
type DrainRecord struct {
	Zone      string // the balancer's
	Addr      netip.Addr
	BackendID string
}

// Tag is the record as a machine stores it: scw-drained=ZONE/ADDRESS/BACKEND_ID. Released versions wrote that form.
func (r DrainRecord) Tag() string {
	return DrainTagPrefix + r.Zone + "/" + r.Addr.String() + "/" + r.BackendID
}

// Drain is what a machine's tags say of its absence from pools.
type Drain struct {
	Records   []DrainRecord // each once, in the order of the tags
	Malformed []string      // the tags that start like a record, and that lb_drain did not write
	Held      bool
}

// DrainOf reads the drain records and the hold among a machine's tags.
func DrainOf(tags []string) Drain {
	drain := Drain{Held: slices.Contains(tags, HoldTag)}
	for _, tag := range tags {
		if !IsDrainTag(tag) {
			continue
		}

		record, isRecord := parseDrainRecord(tag)
		switch {
		case !isRecord:
			drain.Malformed = append(drain.Malformed, tag)
		case !slices.Contains(drain.Records, record):
			drain.Records = append(drain.Records, record)
		}
	}

	return drain
}

// IsRecorded tells whether the machine has a drain record. A malformed one counts: the machine may be out of a pool.
func (d Drain) IsRecorded() bool { return len(d.Records)+len(d.Malformed) > 0 }

// A backend's id goes into a URL, and anyone who can tag the machine can write it.
var wellFormedBackendID = regexp.MustCompile(`^[0-9A-Za-z_][0-9A-Za-z_.:-]*$`)

func parseDrainRecord(tag string) (record DrainRecord, isRecord bool) {
	parts := strings.Split(strings.TrimPrefix(tag, DrainTagPrefix), "/")
	if len(parts) != 3 {
		return DrainRecord{}, false
	}

	zone, isZone := place.Parse(parts[0])
	address, err := netip.ParseAddr(parts[1])
	record = DrainRecord{Zone: zone, Addr: address, BackendID: parts[2]}

	return record, isZone && err == nil && wellFormedBackendID.MatchString(record.BackendID) && record.Tag() == tag
}
