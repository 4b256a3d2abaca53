package day2

import (
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// drainRecords returns the records among a machine's tags.
func drainRecords(machine *machine) ([]models.DrainRecord, error) {
	drain := models.DrainOf(machine.Tags)
	if len(drain.Malformed) > 0 {
		return nil, fmt.Errorf("%s has the tag %s, which is not a record that lb_drain wrote; "+
			"see that the machine is in its pools, then remove that tag", machine, text.Quote(drain.Malformed[0]))
	}
	return drain.Records, nil
}

func tagsOf(records []models.DrainRecord) []string {
	tags := make([]string, len(records))
	for i, record := range records {
		tags[i] = record.Tag()
	}
	return tags
}

// writeRecords adds the records to a machine, and reads them back: no limit on a tag's length is documented.
func writeRecords(machine *machine, records []models.DrainRecord) error {
	earlier := machine.Tags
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
func eraseRecords(machine *machine, tags []string) error {
	if err := machine.read(); err != nil {
		return err
	}

	err := machine.editTags("UpdateServer", nil, tags)
	if errors.Is(err, errNotShown) {
		return fmt.Errorf("%s still shows its %s tags after they were removed", machine, models.DrainTagPrefix)
	}
	return err
}

func describeMember(record models.DrainRecord, backend *backend) value.Map {
	return value.Map{
		{Key: "id", Value: value.String(backend.Balancer.ID)},
		{Key: "name", Value: value.String(backend.Balancer.Name)},
		{Key: "zone", Value: value.String(record.Zone)},
		{Key: "backend_id", Value: value.String(record.BackendID)},
		{Key: "backend_name", Value: value.String(backend.Name)},
		{Key: "address", Value: value.String(record.Addr.String())},
		{Key: "port", Value: value.Int(backend.Port)},
	}
}
