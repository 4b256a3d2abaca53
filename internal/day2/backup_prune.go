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
func (b *backup) prune(named *image) error {
	images, err := b.server.projectImages()
	if err != nil {
		return err
	}
	expired := b.expired(images, named)
	b.reportDeletions(expired)
	if b.checkMode {
		return nil
	}

	survivors := slice.Filter(images, func(image *image) bool { return !slices.Contains(expired, image) })
	inUse := map[string]bool{}
	for _, image := range append(survivors, named) {
		for _, snapshot := range image.snapshots() {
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
func (b *backup) expired(newestFirst []*image, named *image) []*image {
	room := b.number("keep")
	if b.isNew {
		room-- // whether or not the listing shows it yet
	}

	var expired []*image
	for _, image := range newestFirst {
		isNamed := named != nil && image.id == named.id
		switch {
		case isNamed && b.isNew, image.FromServer != b.server.id, !slices.Contains(image.Tags, backupTag):
		case room > 0 || isNamed:
			room--
		default:
			expired = append(expired, image)
		}
	}
	return expired
}

func (b *backup) reportDeletions(expired []*image) {
	deleted := value.List{}
	for _, image := range expired {
		deleted = append(deleted, value.Map{
			{Key: "id", Value: value.String(image.id)},
			{Key: "name", Value: value.String(image.Name)},
		})
	}

	b.returned.Set("deleted", deleted)
	if len(deleted) > 0 {
		b.before.Set("expired", deleted)
		b.changed = b.changed || b.checkMode
	}
}

func (b *backup) expiredTag() string { return backupTag + "-expired=" + b.server.id }

func (b *backup) deleteImage(image *image, inUse map[string]bool) error {
	for _, snapshot := range image.snapshots() {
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
func (b *backup) deleteMarkedSnapshots(images []*image, inUse map[string]bool) error {
	var kinds []*catalog.Resource
	for _, image := range images {
		for _, snapshot := range image.snapshots() {
			if !slices.Contains(kinds, snapshot.resource) {
				kinds = append(kinds, snapshot.resource)
			}
		}
	}

	for _, kind := range kinds {
		listing := kind.Listing(b.server.place, "").With("tags", b.expiredTag())
		snapshots, err := listAs(b.task, kind, listing, asSnapshot)
		if err != nil {
			return err
		}

		for _, snapshot := range snapshots {
			if inUse[snapshot.id] || !slices.Contains(snapshot.Tags, b.expiredTag()) {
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
func (b *backup) deleteSnapshot(snapshot *snapshot) error {
	const longest = 30 * time.Second
	isFree := func() (bool, error) { return len(snapshot.References) == 0, nil }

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
