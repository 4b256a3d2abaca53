package cli

import (
	"errors"
	"io/fs"

	"scw-inventory/internal/snapshot"
)

func (r *run) snapshot() error {
	cfg, err := r.loadConfig()
	if err != nil {
		return err
	}
	path := r.operands[0]
	stored, err := snapshot.Load(path)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return err
	}
	inventory, err := r.trusted(cfg, true)
	if err != nil {
		return err
	}
	before, now := stored, snapshot.Of(inventory, cfg.SnapshotIgnore)
	if len(cfg.SnapshotIgnore) > 0 {
		before = snapshot.Of(stored.Inventory(), cfg.SnapshotIgnore)
	}
	diff := snapshot.Compare(before, now)
	if r.check {
		if missing {
			r.say("", path+" does not exist yet; run this without --check to write it")
		}
		return r.report(diff, missing || !diff.Empty())
	}
	// A variable that is now ignored is no change, but it must leave the file.
	if missing || !stored.Equal(now) {
		if err := now.Save(path); err != nil {
			return err
		}
	}
	return r.report(diff, false)
}

func (r *run) diff() error {
	before, err := snapshot.Load(r.operands[0])
	if err != nil {
		return err
	}
	after, err := snapshot.Load(r.operands[1])
	if err != nil {
		return err
	}
	diff := snapshot.Compare(before, after)
	return r.report(diff, !diff.Empty())
}

func (r *run) report(diff snapshot.Diff, fails bool) error {
	write := diff.Text
	switch r.format {
	case "json":
		write = diff.JSON
	case "markdown":
		write = diff.Markdown
	}
	if err := r.print(write()); err != nil || !fails {
		return err
	}
	return exitStatus(exitDifferent)
}
