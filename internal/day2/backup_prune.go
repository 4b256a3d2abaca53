package day2

import (
	"fmt"
	"slices"
	"time"

	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// prune deletes the backups beyond keep. named is nil if check mode has not made the image.
func (b *backup) prune(named *image) error {
	// The backup may have taken an hour, and a drain may have begun in that time.
	if err := b.server.read(); err != nil {
		return fmt.Errorf("the backup is whole, but no old backup was deleted: %w", err)
	}
	if b.foundDrained || b.server.hasDrainRecord() {
		b.warn("%s is drained, so no backup is deleted: the machine may be broken, and an old backup the way back",
			b.server.title())
		return nil
	}

	images, err := b.server.projectImages()
	if err != nil {
		return fmt.Errorf("the backup is whole, but no old backup was deleted: %w", err)
	}
	expired := b.expired(images, named)

	sweep := newSweep(b.server, named, expired)
	// The oldest goes first, so that a run at the same time never counts a backup and deletes an older one in its place.
	for _, old := range slices.Backward(expired) {
		if err := sweep.deleteImage(old, images); err != nil {
			return fmt.Errorf("the backup is whole, but an old backup could not be deleted: %w", err)
		}
	}
	if err := sweep.deleteMarkedSnapshots(); err != nil {
		return fmt.Errorf("the backup is whole, but the snapshots of an old backup are left for the next run: %w", err)
	}

	b.reportDeletions(expired, sweep.deleted)
	return nil
}

// expired returns the server's backups that are strictly older than the named image, and than keep whole
// backups. So of two runs at once, only the run with the newer backup can delete the other's.
func (b *backup) expired(newestFirst []*image, named *image) []*image {
	// The named image is known to be whole, whether or not the listing shows it yet.
	namedAt := time.Now()
	if named != nil {
		namedAt = named.createdAt()
	}
	var wholeAt []time.Time
	if b.isBackup {
		wholeAt = append(wholeAt, namedAt)
	}

	others := slice.Filter(newestFirst, func(i *image) bool {
		isNamed := named != nil && i.id == named.id
		return !isNamed && i.FromServer == b.server.id && slices.Contains(i.Tags, backupTag) && !i.createdAt().IsZero()
	})

	var expired []*image
	for _, other := range others {
		newer := slice.Filter(wholeAt, other.createdAt().Before)
		if len(newer) >= b.number("keep") {
			if other.createdAt().Before(namedAt) {
				expired = append(expired, other)
			}
			continue
		}

		if _, err := other.readWhole(); err != nil {
			b.warn("the backup %s does not count towards keep: %s", text.Quote(other.Name), err)
			continue
		}
		wholeAt = append(wholeAt, other.createdAt())
	}
	return expired
}

func (b *backup) reportDeletions(images []*image, snapshots []*snapshot) {
	deleted, deletedSnapshots := value.List{}, value.List{}
	for _, old := range images {
		deleted = append(deleted, idAndName(old.id, old.Name))
	}
	for _, old := range snapshots {
		deletedSnapshots = append(deletedSnapshots, idAndName(old.id, old.Name))
	}

	b.returned.Set("deleted", deleted)
	b.returned.Set("deleted_snapshots", deletedSnapshots)
	if len(deleted) > 0 {
		b.before.Set("expired", deleted)
	}
	if len(deletedSnapshots) > 0 {
		b.before.Set("expired_snapshots", deletedSnapshots)
	}
}

func idAndName(id, name string) value.Map {
	return value.Map{{Key: "id", Value: value.String(id)}, {Key: "name", Value: value.String(name)}}
}
