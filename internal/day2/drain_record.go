package day2

import (
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
)

func recordsOf(members []models.PoolMember) []models.DrainRecord {
	records := make([]models.DrainRecord, len(members))
	for i, member := range members {
		records[i] = models.DrainRecord{Zone: member.Balancer.Zone, Addr: member.Addr, BackendID: member.Backend.ID}
	}
	return records
}

func tagsOf(records []models.DrainRecord) []string {
	tags := make([]string, len(records))
	for i, record := range records {
		tags[i] = record.Tag()
	}
	return tags
}

// addDrainTags adds records or a hold, and reads them back: no limit on a tag's length is documented.
func (m *machine) addDrainTags(tags []string) error {
	if len(tags) == 0 {
		return nil
	}

	// The write replaces every tag, and finding the pools took seconds.
	if err := m.read(); err != nil {
		return err
	}
	earlier := m.Tags
	err := m.editTags("UpdateServer", tags, nil)
	if !errors.Is(err, errNotShown) {
		return err
	}

	// A record that was cut short would mislead the next run.
	stray := slice.Filter(m.Tags, func(tag string) bool {
		return models.IsDrainOrHoldTag(tag) && !slices.Contains(earlier, tag)
	})
	err = fmt.Errorf("%s does not show the tags that record its pools, so it was not drained", m)
	return errors.Join(err, m.removeDrainTags(stray))
}

// removeDrainTags reads the machine again first, since its other tags may have changed during a wait.
func (m *machine) removeDrainTags(tags []string) error {
	if err := m.read(); err != nil {
		return err
	}

	err := m.editTags("UpdateServer", nil, tags)
	if errors.Is(err, errNotShown) {
		return fmt.Errorf("%s still shows the tags of its drain after they were removed", m)
	}
	return err
}
