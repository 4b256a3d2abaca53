package day2

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// drainRecord is a place in a pool that a machine has left, or is about to. It is kept as a tag of the
// machine: scw-drained=ZONE/ADDRESS/BACKEND_ID. Released versions have written that form.
type drainRecord struct {
	zone      string
	address   netip.Addr
	backendID string
}

func (r drainRecord) tag() string {
	return models.DrainTagPrefix + r.zone + "/" + r.address.String() + "/" + r.backendID
}

func parseDrainRecord(tag string) (record drainRecord, ok bool) {
	parts := strings.Split(strings.TrimPrefix(tag, models.DrainTagPrefix), "/")
	if len(parts) != 3 {
		return drainRecord{}, false
	}

	zone, isZone := place.Parse(parts[0])
	address, err := netip.ParseAddr(parts[1])
	record = drainRecord{zone: zone, address: address, backendID: parts[2]}
	return record, isZone && err == nil && pathSafe.MatchString(record.backendID) && record.tag() == tag
}

// drainRecords returns the records among a machine's tags.
func drainRecords(machine *target) ([]drainRecord, error) {
	var records []drainRecord
	for _, tag := range machine.tags() {
		if !models.IsDrainTag(tag) {
			continue
		}

		record, ok := parseDrainRecord(tag)
		if !ok {
			return nil, fmt.Errorf("%s has the tag %s, which is not a record that lb_drain wrote; "+
				"see that the machine is in its pools, then remove that tag", machine, text.Quote(tag))
		}
		if !slices.Contains(records, record) {
			records = append(records, record)
		}
	}
	return records, nil
}

func tagsOf(records []drainRecord) []string {
	tags := make([]string, len(records))
	for i, record := range records {
		tags[i] = record.tag()
	}
	return tags
}

// writeRecords adds the records to a machine, and reads them back: no limit on a tag's length is documented.
func writeRecords(machine *target, records []drainRecord) error {
	earlier := machine.tags()
	err := machine.editTags("UpdateServer", tagsOf(records), nil)
	if !errors.Is(err, errNotShown) {
		return err
	}

	// A record that was cut short would mislead the next run.
	stray := slices.DeleteFunc(machine.tags(), func(tag string) bool {
		return !models.IsDrainTag(tag) || slices.Contains(earlier, tag)
	})
	err = fmt.Errorf("%s does not show the tags that record its pools, so it was not drained", machine)
	return errors.Join(err, eraseRecords(machine, stray))
}

// eraseRecords reads the machine again first, since its other tags may have changed during a wait.
func eraseRecords(machine *target, tags []string) error {
	if err := machine.read(); err != nil {
		return err
	}

	err := machine.editTags("UpdateServer", nil, tags)
	if errors.Is(err, errNotShown) {
		return fmt.Errorf("%s still shows its %s tags after they were removed", machine, models.DrainTagPrefix)
	}
	return err
}

func describeMember(record drainRecord, backend *target) value.Map {
	return value.Map{
		{Key: "id", Value: at(backend.item, "lb.id")},
		{Key: "name", Value: at(backend.item, "lb.name")},
		{Key: "zone", Value: value.String(record.zone)},
		{Key: "backend_id", Value: value.String(record.backendID)},
		{Key: "backend_name", Value: at(backend.item, "name")},
		{Key: "address", Value: value.String(record.address.String())},
		{Key: "port", Value: at(backend.item, "forward_port")},
	}
}
