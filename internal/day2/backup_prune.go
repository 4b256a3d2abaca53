package day2

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// prune deletes the backups beyond keep. An image has to go before its snapshots, and nothing leads to
// them afterwards. So they are tagged first, and a run that is cut leaves them for the next to find.
func (b *backup) prune(named *target) error {
	images, err := b.listImages()
	if err != nil {
		return err
	}
	expired := b.expired(images, named)
	b.reportDeletions(expired)
	if b.checkMode {
		return nil
	}

	survivors := slice.Filter(images, func(image *target) bool { return !slices.Contains(expired, image) })
	inUse := map[string]bool{}
	for _, image := range append(survivors, named) {
		for _, snapshot := range b.snapshotsOf(image) {
			inUse[snapshot.id] = true
		}
	}

	for _, image := range expired {
		if err := b.deleteImage(image, inUse); err != nil {
			return fmt.Errorf("the backup is whole, but an old one could not be deleted: %w", err)
		}
	}
	if err := b.deleteMarkedSnapshots(append(expired, named), inUse); err != nil {
		return fmt.Errorf("the backup is whole, but the snapshots of an old one are left for the next run: %w", err)
	}
	return nil
}

// expired returns the server's tagged images, less the newest ones and the one named, which is nil
// if check mode has not made it.
func (b *backup) expired(newestFirst []*target, named *target) []*target {
	room := b.number("keep")
	if b.isNew {
		room-- // whether or not the listing shows it yet
	}

	var expired []*target
	for _, image := range newestFirst {
		isNamed := named != nil && image.id == named.id
		switch {
		case isNamed && b.isNew, !b.isOfServer(image), !slices.Contains(image.tags(), backupTag):
		case room > 0 || isNamed:
			room--
		default:
			expired = append(expired, image)
		}
	}
	return expired
}

func (b *backup) reportDeletions(expired []*target) {
	deleted := value.List{}
	for _, image := range expired {
		deleted = append(deleted, value.Map{
			{Key: "id", Value: value.String(image.id)},
			{Key: "name", Value: at(image.item, "name")},
		})
	}

	b.returned.Set("deleted", deleted)
	if len(deleted) > 0 {
		b.before.Set("expired", deleted)
		b.changed = b.changed || b.checkMode
	}
}

func (b *backup) expiredTag() string { return backupTag + "-expired=" + b.server.id }

func (b *backup) deleteImage(image *target, inUse map[string]bool) error {
	for _, snapshot := range b.snapshotsOf(image) {
		if inUse[snapshot.id] {
			continue
		}

		err := snapshot.read()
		if err == nil {
			err = snapshot.editTags("UpdateSnapshot", []string{b.expiredTag()}, nil)
		}
		if err != nil && !snapshot.gone {
			return err
		}
	}
	return image.delete("DeleteImage")
}

// deleteMarkedSnapshots looks only in the APIs that these images use: the key may lack the other.
func (b *backup) deleteMarkedSnapshots(images []*target, inUse map[string]bool) error {
	var kinds []*catalog.Resource
	for _, image := range images {
		for _, snapshot := range b.snapshotsOf(image) {
			if !slices.Contains(kinds, snapshot.resource) {
				kinds = append(kinds, snapshot.resource)
			}
		}
	}

	for _, kind := range kinds {
		snapshots, err := b.listTargets(kind, kind.Listing(b.server.place, "").With("tags", b.expiredTag()))
		if err != nil {
			return err
		}

		for _, snapshot := range snapshots {
			if inUse[snapshot.id] || !slices.Contains(snapshot.tags(), b.expiredTag()) {
				continue
			}
			if err := b.deleteSnapshot(snapshot); err != nil {
				return err
			}
		}
	}
	return nil
}

// deleteSnapshot first gives Block Storage a moment to hear that the image is gone.
func (b *backup) deleteSnapshot(snapshot *target) error {
	const longest = 30 * time.Second
	isFree := func() (bool, error) { return len(listAt(snapshot.item, "references")) == 0, nil }

	if free, _ := isFree(); !free {
		// If it stays in use, the API's refusal says by what.
		_ = snapshot.await(time.Now().Add(min(longest, time.Until(b.deadline))), "free", isFree)
	}
	return snapshot.delete("DeleteSnapshot")
}

// delete takes a resource that is gone already for deleted.
func (g *target) delete(operation string) error {
	return g.whileBusy(func() error {
		_, err := g.write("delete", operation, nil)
		if scwapi.StatusOf(err) == http.StatusNotFound {
			return nil
		}
		return err
	})
}
