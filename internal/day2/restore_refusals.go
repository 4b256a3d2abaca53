package day2

import (
	"fmt"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/text"
)

// checkRestorable makes each refusal of a restore, before any write. It returns the backup's snapshots, read.
func (r *restorer) checkRestorable() ([]*snapshot, error) {
	backupName := text.Quote(r.backup.Name)
	for _, part := range r.backup.snapshots() {
		if part.resource != catalog.BlockSnapshot {
			return nil, fmt.Errorf("the backup %s has a local volume in slot %s, and only Block volumes are restored; "+
				"make a new Instance from the image", backupName, text.Safe(part.slot))
		}
	}

	snapshots, err := r.backup.readWhole()
	if err != nil {
		return nil, fmt.Errorf("the backup %s is not known to be whole: %w", backupName, err)
	}
	if err := r.checkMachine(); err != nil || isTrue(r.given, "force") {
		return snapshots, err
	}
	if err := r.checkAddresses(); err != nil {
		return nil, err
	}
	return snapshots, r.checkInNoPool()
}

func (r *restorer) checkMachine() error {
	server := r.server
	switch {
	case server.isKapsuleNode():
		return fmt.Errorf("%s is a Kapsule node, which its cluster manages; use k8s_node_replace_action", server.title())
	case server.Protected:
		return fmt.Errorf("%s is protected, so it cannot be stopped; set protected: false with instance_server first",
			server.title())
	case server.hasFailed():
		return fmt.Errorf("%s is %s; ask Scaleway's support why", server.title(), text.Safe(server.state()))
	case server.Volumes[rootSlot].Type != blockVolumeType:
		return fmt.Errorf("%s has no Block volume as its root, and only Block volumes are replaced", server.title())
	}
	return nil
}

func (r *restorer) checkAddresses() error {
	if r.server.state() == "stopped" {
		return nil
	}

	for _, ip := range append([]machineIP{r.server.PublicIP}, r.server.PublicIPs...) {
		if ip.Dynamic {
			return fmt.Errorf("a stop would cost %s its dynamic address %s; reserve that address first, or set force: true",
				r.server.title(), text.Safe(ip.Address))
		}
	}
	return nil
}

// checkInNoPool only warns in check mode, where the drain before the restore has not really happened.
func (r *restorer) checkInNoPool() error {
	members, err := r.server.pools()
	if err != nil || len(members) == 0 {
		return err
	}

	if r.checkMode {
		r.warn("%s is in %s, so it has to be drained before a real restore", r.server.title(), poolNames(members))
		return nil
	}
	return fmt.Errorf("%s is still in %s; drain it with lb_drain first, or set force: true",
		r.server.title(), poolNames(members))
}
