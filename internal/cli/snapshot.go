package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"scw-inventory/internal/snapshot"
)

func (r *run) snapshot() error {
	cfg, err := r.loadConfig()
	if err != nil {
		return err
	}

	path := r.operands[0]
	stored, err := snapshot.LoadToReplace(path)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return err
	}

	inventory, err := r.trusted(cfg, true)
	if err != nil {
		return err
	}
	now := snapshot.Of(inventory, cfg.SnapshotIgnore).Declaring(cfg.Rules.DeclaredGroups)
	before := stored
	if len(cfg.SnapshotIgnore) > 0 {
		before = snapshot.Of(stored.Inventory(), cfg.SnapshotIgnore).Declaring(stored.DeclaredGroups)
	}
	diff := snapshot.Compare(before, now)

	if r.check {
		if missing {
			r.say("", path+" does not exist yet; run this without --check to write it")
		}
		return r.report(diff, missing || !diff.Empty())
	}

	// This is not diff.Empty: a variable that is now ignored is no change, but it must leave the file.
	if !missing && stored.Equal(now) {
		return r.report(diff, false)
	}
	if r.demo && !missing && !isOfDemo(stored.Inventory()) {
		return fmt.Errorf("%s is left as it is: this run reads the sample account (--demo or %s), "+
			"and the file is not that account's\n  turn the demo off, or name another file", path, demoVariable)
	}
	if err := now.Save(path); err != nil {
		return err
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

	if err := r.print(write()); err != nil {
		return err
	}
	if fails {
		return exitStatus(exitDifferent)
	}
	return nil
}
