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
	server *machine
	name   string

	foundDrained bool // the server had a drain's record when the task began
	isNew        bool // this task made the image, or would have
	isNewest     bool // the server has no later image
	isBackup     bool // the image has the tag, or would have
}

func backUp(t *task) error {
	if t.has("keep") && t.number("keep") < 1 {
		return errors.New("keep must be 1 or more; to delete nothing, omit it")
	}
	server, err := t.findInstance()
	if err != nil {
		return err
	}

	b := &backup{task: t, server: server, name: t.given.Text("name"), foundDrained: server.hasDrainRecord()}
	image, err := b.findOrMake()
	if err != nil {
		return err
	}

	t.returned.Set("image", value.Map{{Key: "name", Value: value.String(b.name)}})
	t.returned.Set("snapshots", value.List{})
	if t.has("keep") {
		b.reportDeletions(nil, nil)
	}

	switch {
	case image != nil:
		err = b.complete(image)
	case !b.isNew:
		t.warn("%s has no image named %s, so no backup is deleted", server.title(), text.Quote(b.name))
		return nil
	}
	if err != nil || !t.has("keep") {
		return err
	}
	return b.prune(image)
}

// findNamed returns the server's image of the wanted name, or nil.
func (b *backup) findNamed() (*image, error) {
	own, err := b.server.ownImages()
	if err != nil {
		return nil, err
	}

	named, err := b.server.imageNamed(b.name, own)
	b.isNewest = named != nil && named == own[0]
	return named, err
}

// findOrMake returns nil for a missing image in check mode, or without create.
func (b *backup) findOrMake() (*image, error) {
	var image *image
	var receipt value.Map
	mayCreate := isTrue(b.given, "create")

	err := b.server.whileBusy(func() (err error) {
		image, err = b.findNamed()
		if err != nil || image != nil || !mayCreate {
			return err
		}

		if !b.checkMode && !b.server.canAct("backup") {
			image, err = b.awaitTurn()
			if err != nil || image != nil {
				return err
			}
		}
		receipt, err = b.send()
		return err
	})
	if err != nil || image != nil || !mayCreate {
		return image, err
	}

	b.isNew = true
	b.isBackup = true
	b.before = value.Map{}
	b.after = value.Map{{Key: "backup", Value: value.String(b.name)}}
	if b.checkMode {
		return nil, nil
	}
	return b.imageOf(receipt)
}

// awaitTurn waits until the server allows a backup. It returns the image, if another run has made it meanwhile.
func (b *backup) awaitTurn() (*image, error) {
	isAllowed := func() (bool, error) { return b.server.canAct("backup"), nil }
	if err := b.server.await(b.deadline, "ready for a backup", isAllowed); err != nil {
		return nil, err
	}
	return b.findNamed()
}

func (b *backup) send() (receipt value.Map, err error) {
	server := b.server
	if b.checkMode {
		b.changed = true
		return nil, nil
	}

	body := value.Map{{Key: "action", Value: value.String("backup")}, {Key: "name", Value: value.String(b.name)}}
	if volumes := volumesToCopy(server); volumes != nil {
		body.Set("volumes", volumes)
	}
	return server.write("back up", "ServerAction", body)
}

// volumesToCopy is nil where the API's default is known to work. With a Block volume, a backup has only been
// seen to work when each volume is named.
func volumesToCopy(server *machine) value.Map {
	volumes := value.Map{}
	hasBlock := false

	for _, slot := range slices.Sorted(maps.Keys(server.Volumes)) {
		volume := server.Volumes[slot]
		switch volume.Type {
		case "scratch":
		case blockVolumeType:
			hasBlock = true
			volumes.Set(volume.ID, value.Map{{Key: "volume_type", Value: value.String("sbs_snapshot")}})
		default:
			volumes.Set(volume.ID, value.Map{})
		}
	}

	if !hasBlock {
		return nil
	}
	return volumes
}

// imageOf finds the image that a backup's receipt points to, or else looks for it by name.
func (b *backup) imageOf(receipt value.Map) (*image, error) {
	collection, id := path.Split(textAt(receipt, "task.href_result"))
	if strings.HasSuffix(collection, "images/") && pathSafe.MatchString(id) {
		return asImage(b.target(catalog.InstanceImage, b.server.place, id))
	}

	const longest = 30 * time.Second
	var image *image
	err := b.poll(time.Now().Add(min(longest, time.Until(b.deadline))), func() (done bool, err error) {
		image, err = b.findNamed()
		return image != nil, err
	})
	if err != nil {
		return nil, fmt.Errorf("the API accepted the backup, but shows no image named %s: %w", text.Quote(b.name), err)
	}
	return image, nil
}

// complete waits until the image's data is whole, and only then tags the image.
func (b *backup) complete(image *image) error {
	unusable := func(err error) error {
		return fmt.Errorf("the backup %s (image %s) cannot be relied on: %w", text.Quote(b.name), image.id, err)
	}
	if err := b.awaitWhole(image.target); err != nil {
		return unusable(err)
	}

	// In check mode nothing is waited for, and an image that is being made may not have its snapshots yet.
	if err := image.checkSlots(); err != nil && !image.isTransient() {
		return unusable(err)
	}

	snapshots := value.List{}
	for _, snapshot := range image.snapshots() {
		if err := b.awaitWhole(snapshot.target); err != nil {
			return unusable(err)
		}
		snapshots = append(snapshots, b.withoutSecrets(snapshot.resource.API, snapshot.item))
	}

	if !b.isNew && image.isStale() {
		b.warn("the image %s dates from %s, and no new backup was made; for a fresh backup, take another name",
			text.Quote(b.name), image.createdAt().Format(time.DateOnly))
	}
	if err := b.tag(image); err != nil {
		return fmt.Errorf("the backup is whole, but %s did not get the tag %s: %w", image, backupTag, err)
	}

	b.setResult("image", image.resource.API, image.item)
	b.returned.Set("snapshots", snapshots)
	return nil
}

// tag also adopts what a run that was cut has left: the server's newest image, fresh and with no tag. Any other
// image of the name may be kept on purpose, and must not expire.
func (b *backup) tag(image *image) error {
	// The user may have tagged the image during the wait for its snapshots.
	if err := image.read(); err != nil {
		return err
	}

	isLeftByCutRun := b.isNewest && len(image.Tags) == 0 && !image.isStale()
	hasTag := slices.Contains(image.Tags, backupTag)
	b.isBackup = b.isNew || hasTag || isLeftByCutRun

	switch {
	case hasTag:
		return nil
	case !b.isBackup:
		b.warn("the image %s lacks the tag %s, so keep neither counts nor deletes it", text.Quote(b.name), backupTag)
		return nil
	case !b.isNew:
		b.warn("the image %s gets the tag %s, so keep may delete it later", text.Quote(b.name), backupTag)
	}
	return image.editTags("UpdateImage", []string{backupTag}, nil)
}

func (i *image) isStale() bool { return time.Since(i.createdAt()) > staleAfter }

func (b *backup) awaitWhole(part *target) error {
	isWhole := func() (bool, error) {
		if part.hasFailed() {
			return false, fmt.Errorf("%s is %s; delete the image, or take another name", part, text.Safe(part.state()))
		}
		return checkReady(part) == nil || b.checkMode, nil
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
