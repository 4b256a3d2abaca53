package day2

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

const (
	backupTag = "scw-backup"
	// staleAfter is the age at which an image of the wanted name is unlikely to be this run's.
	staleAfter = 24 * time.Hour
)

// backup is the module instance_backup.
type backup struct {
	*task
	server *target
	name   string

	isNew    bool // this task made the image, or would have
	isNewest bool // the server has no later image
}

func backUp(t *task) error {
	if t.has("keep") && t.number("keep") < 1 {
		return errors.New("keep must be 1 or more; to delete nothing, omit it")
	}
	server, err := t.find(t.resource)
	if err != nil {
		return err
	}

	b := &backup{task: t, server: server, name: t.given.Text("name")}
	image, err := b.findOrMake()
	if err != nil {
		return err
	}

	t.returned.Set("image", value.Map{{Key: "name", Value: value.String(b.name)}})
	t.returned.Set("snapshots", value.List{})
	if image != nil {
		if err := b.complete(image); err != nil {
			return err
		}
	}

	if t.has("keep") {
		return b.prune(image)
	}
	return nil
}

// listImages returns the images of the server's project, the newest first.
func (b *backup) listImages() ([]*target, error) {
	listing := catalog.InstanceImage.Listing(b.server.place, "").InProject(b.server.item.Text("project"))
	images, err := b.listTargets(catalog.InstanceImage, listing)

	slices.SortStableFunc(images, func(x, y *target) int { return createdAt(y).Compare(createdAt(x)) })
	return images, err
}

func (b *backup) listTargets(r *catalog.Resource, listing scwapi.Listing) ([]*target, error) {
	listed, err := scwapi.List[listedItem](b.ctx, b.client, listing, nil)

	targets := make([]*target, len(listed))
	for i, item := range listed {
		targets[i] = b.target(r, listing.Place, item.Key())
		targets[i].item = item.Map
	}
	return targets, withPermissionHint(r.WritePermission(), err)
}

func createdAt(image *target) time.Time {
	created, _ := time.Parse(time.RFC3339, image.item.Text("creation_date"))
	return created
}

func (b *backup) isOfServer(image *target) bool { return image.item.Text("from_server") == b.server.id }

// findNamed returns the server's image of the wanted name, or nil.
func (b *backup) findNamed() (*target, error) {
	images, err := b.listImages()
	if err != nil {
		return nil, err
	}

	own := slices.DeleteFunc(images, func(image *target) bool { return !b.isOfServer(image) })
	named := slice.Filter(own, func(image *target) bool { return image.item.Text("name") == b.name })
	switch len(named) {
	case 0:
		return nil, nil
	case 1:
		b.isNewest = named[0] == own[0]
		return named[0], nil
	}

	var ids []string
	for _, image := range named {
		ids = append(ids, text.Safe(image.id))
	}
	return nil, fmt.Errorf("%s has several images named %s (%s); rename all but one, or take another name",
		b.server, text.Quote(b.name), strings.Join(ids, ", "))
}

// findOrMake returns nil only in check mode, for an image that it would make.
func (b *backup) findOrMake() (*target, error) {
	var image *target
	var receipt value.Map

	err := b.server.whileBusy(func() (err error) {
		image, err = b.findNamed()
		if err != nil || image != nil {
			return err
		}
		receipt, err = b.send()
		return err
	})
	if err != nil || image != nil {
		return image, err
	}

	b.isNew = true
	b.before = value.Map{}
	b.after = value.Map{{Key: "backup", Value: value.String(b.name)}}
	if b.checkMode {
		return nil, nil
	}
	return b.imageOf(receipt)
}

func (b *backup) send() (receipt value.Map, err error) {
	server := b.server
	isAllowed := func() (bool, error) {
		allowed, isListed := at(server.item, "allowed_actions").(value.List)
		isHeld := server.isTransient() || (isListed && len(allowed) == 0)
		return containsValue(allowed, value.String("backup")) || !isHeld || server.hasFailed(), nil
	}

	if b.checkMode {
		b.changed = true
		return nil, nil
	}
	if ready, _ := isAllowed(); !ready {
		if err := server.await(b.deadline, "ready for a backup", isAllowed); err != nil {
			return nil, err
		}
	}

	body := value.Map{{Key: "action", Value: value.String("backup")}, {Key: "name", Value: value.String(b.name)}}
	if volumes := volumesToCopy(server.item); volumes != nil {
		body.Set("volumes", volumes)
	}
	return server.write("back up", "ServerAction", body)
}

// volumesToCopy is nil where the API's default is known to work. With a Block volume, it has only been
// seen to when each volume is named.
func volumesToCopy(server value.Map) value.Map {
	volumes := value.Map{}
	hasBlock := false

	for _, slot := range mapAt(server, "volumes") {
		volume, _ := slot.Value.(value.Map)
		switch volume.Text("volume_type") {
		case "scratch":
		case "sbs_volume":
			hasBlock = true
			volumes.Set(volume.Text("id"), value.Map{{Key: "volume_type", Value: value.String("sbs_snapshot")}})
		default:
			volumes.Set(volume.Text("id"), value.Map{})
		}
	}

	if !hasBlock {
		return nil
	}
	return volumes
}

// imageOf finds the image that a backup's receipt points to, or else looks for it by name.
func (b *backup) imageOf(receipt value.Map) (*target, error) {
	collection, id := path.Split(textAt(receipt, "task.href_result"))
	if strings.HasSuffix(collection, "images/") && pathSafe.MatchString(id) {
		return b.target(catalog.InstanceImage, b.server.place, id), nil
	}

	const longest = 30 * time.Second
	var image *target
	err := b.poll(time.Now().Add(min(longest, time.Until(b.deadline))), func() (done bool, err error) {
		image, err = b.findNamed()
		return image != nil, err
	})
	if err != nil {
		return nil, fmt.Errorf("the API accepted the backup, but shows no image named %s: %w", text.Quote(b.name), err)
	}
	return image, nil
}

// complete waits until the image's data is whole, and only then tags it.
func (b *backup) complete(image *target) error {
	unusable := func(err error) error {
		return fmt.Errorf("the backup %s (image %s) cannot be relied on: %w", text.Quote(b.name), image.id, err)
	}
	if err := b.awaitWhole(image); err != nil {
		return unusable(err)
	}

	snapshots := value.List{}
	for _, snapshot := range b.snapshotsOf(image) {
		if err := b.awaitWhole(snapshot); err != nil {
			return unusable(err)
		}
		snapshots = append(snapshots, b.withoutSecrets(snapshot.resource.API, snapshot.item))
	}
	if len(snapshots) == 0 && !b.checkMode {
		return unusable(errors.New("it holds no snapshot"))
	}

	if !b.isNew && time.Since(createdAt(image)) > staleAfter {
		b.warn("the backup %s was made on %s, and no new one was; take another name for a fresh one",
			text.Quote(b.name), createdAt(image).Format(time.DateOnly))
	}
	if err := b.tag(image); err != nil {
		return fmt.Errorf("the backup is whole, but %s did not get the tag %s: %w", image, backupTag, err)
	}

	b.setResult("image", image.resource.API, image.item)
	b.returned.Set("snapshots", snapshots)
	return nil
}

// tag also finishes the work of a run that was cut, whose image is still the server's newest. An older
// image with no tag is one that somebody keeps, and must not expire.
func (b *backup) tag(image *target) error {
	if slices.Contains(image.tags(), backupTag) || (!b.isNew && !b.isNewest) {
		return nil
	}
	if !b.isNew {
		b.warn("the image %s gets the tag %s, so keep may delete it later", text.Quote(b.name), backupTag)
	}
	return image.editTags("UpdateImage", []string{backupTag}, nil)
}

func (b *backup) awaitWhole(part *target) error {
	isWhole := func() (bool, error) {
		if part.hasFailed() {
			return false, fmt.Errorf("%s is %s; delete the image, or take another name", part, text.Safe(part.state()))
		}
		return !part.isTransient() || b.checkMode, nil
	}

	// Waiting mends neither a missing permission nor a part that was deleted.
	err := part.read()
	if scwapi.StatusOf(err) == http.StatusForbidden || (part.gone && !b.isNew) {
		return err
	}
	if done, failure := isWhole(); err == nil && (done || failure != nil) {
		return failure
	}
	return part.await(b.deadline, "whole", isWhole)
}

// snapshotsOf returns an image's snapshots, unread, the root volume's first.
func (b *backup) snapshotsOf(image *target) []*target {
	bySlot := map[string]value.Map{"": mapAt(image.item, "root_volume")}
	for _, slot := range mapAt(image.item, "extra_volumes") {
		bySlot[slot.Key], _ = slot.Value.(value.Map)
	}

	var snapshots []*target
	for _, slot := range slices.Sorted(maps.Keys(bySlot)) {
		held := bySlot[slot]
		kind := catalog.InstanceSnapshot
		if strings.HasPrefix(held.Text("volume_type"), "sbs") {
			kind = catalog.BlockSnapshot
		}
		if pathSafe.MatchString(held.Text("id")) {
			snapshots = append(snapshots, b.target(kind, image.place, held.Text("id")))
		}
	}
	return snapshots
}
