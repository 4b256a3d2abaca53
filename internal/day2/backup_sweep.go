package day2

import (
	"errors"
	"net/http"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
)

// sweep deletes expired backups. An image has to go before its snapshots, and nothing leads to the snapshots
// afterwards. So they are marked first, and a run that is cut leaves them for the next run to find.
type sweep struct {
	*task
	server  *machine
	expired []*image
	kinds   []*catalog.Resource // the snapshots' APIs that these images use: the key may lack the other API

	deleted []*snapshot
}

func newSweep(server *machine, named *image, expired []*image) *sweep {
	s := &sweep{task: server.task, server: server, expired: expired}

	images := expired
	if named != nil {
		images = append([]*image{named}, expired...)
	}
	for _, image := range images {
		for _, part := range image.snapshots() {
			if !slices.Contains(s.kinds, part.resource) {
				s.kinds = append(s.kinds, part.resource)
			}
		}
	}
	return s
}

// mark is the tag of a snapshot whose image is about to be deleted. Released versions have written it.
func (s *sweep) mark() string { return backupTag + "-expired=" + s.server.id }

func (s *sweep) isExpired(imageID string) bool {
	return slices.ContainsFunc(s.expired, func(i *image) bool { return i.id == imageID })
}

// isWanted tells whether a snapshot has a tag of the user's, or belongs to an image that stays.
func (s *sweep) isWanted(part *snapshot, images []*image) bool {
	isUsersTag := func(tag string) bool { return tag != s.mark() }
	namesKeptImage := func(r reference) bool { return r.ResourceType == "instance_image" && !s.isExpired(r.ResourceID) }
	keepsIt := func(i *image) bool { return !s.isExpired(i.id) && i.holds(part.id) }

	return slices.ContainsFunc(part.Tags, isUsersTag) ||
		slices.ContainsFunc(part.References, namesKeptImage) ||
		slices.ContainsFunc(images, keepsIt)
}

// deleteImage marks the snapshots that none of images keeps, and then deletes the old image.
func (s *sweep) deleteImage(old *image, images []*image) error {
	for _, part := range old.snapshots() {
		if err := s.markUnlessWanted(part, images); err != nil && !isGone(err) {
			return err
		}
	}
	return old.delete("DeleteImage")
}

func (s *sweep) markUnlessWanted(part *snapshot, images []*image) error {
	if err := part.read(); err != nil || s.isWanted(part, images) {
		return err
	}
	if s.checkMode {
		s.noteDeleted(part)
	}
	return part.editTags("UpdateSnapshot", []string{s.mark()}, nil)
}

func (s *sweep) deleteMarkedSnapshots() error {
	marked, err := s.listMarked()
	if err != nil || len(marked) == 0 {
		return err
	}

	// The images are listed after the marks. Another run may have marked a snapshot, and not yet deleted its image.
	images, err := s.server.projectImages()
	if err != nil {
		return err
	}
	for _, part := range marked {
		if err := s.deleteSnapshot(part, images); err != nil && !isGone(err) {
			return err
		}
	}
	return nil
}

func (s *sweep) listMarked() ([]*snapshot, error) {
	var marked []*snapshot
	for _, kind := range s.kinds {
		listed, err := listAs(s.task, kind, kind.Listing(s.server.place, "").With("tags", s.mark()), asSnapshot)
		if err != nil {
			return nil, err
		}

		for _, part := range listed {
			if slices.Contains(part.Tags, s.mark()) && part.state() != "deleting" {
				marked = append(marked, part)
			}
		}
	}
	return marked, nil
}

func (s *sweep) deleteSnapshot(part *snapshot, images []*image) error {
	if err := s.awaitRelease(part); err != nil {
		return err
	}

	isOtherUse := func(r reference) bool { return !s.isExpired(r.ResourceID) }
	if s.isWanted(part, images) || slices.ContainsFunc(part.References, isOtherUse) {
		return nil
	}

	if err := part.delete("DeleteSnapshot"); err != nil {
		return err
	}
	s.noteDeleted(part)
	return nil
}

// awaitRelease gives Block Storage a moment to hear that the snapshot's image is gone.
func (s *sweep) awaitRelease(part *snapshot) error {
	const longest = 30 * time.Second
	isHeld := func() bool {
		return slices.ContainsFunc(part.References, func(r reference) bool { return s.isExpired(r.ResourceID) })
	}

	for end := time.Now().Add(min(longest, time.Until(s.deadline))); ; {
		// If the snapshot stays in use, the API's refusal will say by what.
		if err := part.read(); err != nil || !isHeld() || s.checkMode || time.Now().After(end) {
			return err
		}
		if err := scwapi.Sleep(s.ctx, shortPause); err != nil {
			return err
		}
	}
}

func (s *sweep) noteDeleted(part *snapshot) {
	if !slices.ContainsFunc(s.deleted, func(noted *snapshot) bool { return noted.id == part.id }) {
		s.deleted = append(s.deleted, part)
	}
}

// delete takes a resource that is gone already for deleted.
func (g *target) delete(operation string) error {
	if g.task.checkMode {
		g.task.changed = true
		return nil
	}

	err := g.whileBusy(func() error {
		_, err := g.write("delete", operation, nil)
		return err
	})
	if isGone(err) {
		return nil
	}
	return err
}

// isGone tells the 404 of the Instance and Block Storage APIs, which has a type, from a proxy's page.
func isGone(err error) bool {
	call, isCall := errors.AsType[*scwapi.Error](err)
	return isCall && call.Status == http.StatusNotFound && call.Type != ""
}
