package day2

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// swap stops the machine, and puts the new volumes in the slots of the old volumes.
func (r *restorer) swap() error {
	server := r.server
	if err := server.read(); err != nil {
		return err
	}
	wasRunning := server.state() == "running" || server.state() == "starting"

	// A machine whose volumes another restore has swapped is not this run's to stop.
	err := r.power("poweroff", "stopped", func() bool { return !r.hasOldVolumes() })
	if err != nil {
		return fmt.Errorf("%s keeps its volumes, and running this again goes on from there: %w", server.title(), err)
	}
	if !r.hasOldVolumes() {
		return r.checkNewVolumes()
	}

	for _, old := range r.oldVolumes() {
		if err := old.retag([]string{replacedTag}, nil); err != nil {
			return r.putBack(wasRunning, err)
		}
	}

	// The answer to the swap may be lost, so what the machine shows decides.
	refusal := server.whileBusy(r.sendSwap)
	err = server.awaitWrite(false, r.hasNewVolumes)
	switch {
	case err == nil:
		return nil
	case !r.hasOldVolumes():
		return r.checkNewVolumes()
	case refusal != nil && !mayStillArrive(refusal) && errors.Is(err, errNotShown):
		return r.putBack(wasRunning, refusal)
	}
	return fmt.Errorf("%s is left stopped, since its volumes may yet be swapped; running this again finishes the "+
		"restore: %w", server.title(), cmp.Or(refusal, err))
}

// mayStillArrive tells whether a call failed with no answer from the API itself.
func mayStillArrive(err error) bool {
	call, isCall := errors.AsType[*scwapi.Error](err)
	return isCall && slices.Contains([]int{0, http.StatusBadGateway, http.StatusGatewayTimeout}, call.Status)
}

func (r *restorer) hasOldVolumes() bool {
	return !slices.ContainsFunc(r.oldVolumes(), func(old *volume) bool { return r.server.Volumes[old.slot].ID != old.id })
}

func (r *restorer) hasNewVolumes() bool {
	return !slices.ContainsFunc(r.replacements, func(x *replacement) bool {
		return r.server.Volumes[x.slot].ID != x.fresh.id
	})
}

func (r *restorer) checkNewVolumes() error {
	if r.hasNewVolumes() {
		return nil
	}
	return fmt.Errorf("the volumes of %s were changed during the restore, perhaps by another restore, so this run "+
		"stops; the machine is %s", r.server.title(), text.Safe(r.server.state()))
}

// sendSwap reads the machine first. The call replaces the whole map of volumes, and the API would also carry it
// out on a running machine.
func (r *restorer) sendSwap() error {
	server := r.server
	if err := server.read(); err != nil || !r.hasOldVolumes() {
		return err
	}
	if server.state() != "stopped" {
		return fmt.Errorf("%s was started during the restore", server.title())
	}

	entries := map[string]attachedVolume{}
	for slot, listed := range server.Volumes {
		if !slices.ContainsFunc(r.oldVolumes(), func(old *volume) bool { return old.id == listed.ID }) {
			entries[slot] = listed
		}
	}

	r.assignSlots()
	for _, x := range r.replacements {
		boots := slices.ContainsFunc(x.old, func(old *volume) bool { return server.Volumes[old.slot].Boot })
		entries[x.slot] = attachedVolume{ID: x.fresh.id, Type: blockVolumeType, Boot: boots}
	}

	volumes := value.Map{}
	for _, slot := range slices.Sorted(maps.Keys(entries)) {
		volumes.Set(slot, entries[slot].asWritten())
	}
	_, err := server.write("swap the volumes of", "UpdateServer", value.Map{{Key: "volumes", Value: volumes}})
	return err
}

// asWritten is the volume as an update of its machine has to give it.
func (v attachedVolume) asWritten() value.Map {
	entry := value.Map{{Key: "id", Value: value.String(v.ID)}, {Key: "boot", Value: value.Bool(v.Boot)}}
	if v.Type == blockVolumeType {
		entry.Set("volume_type", value.String(v.Type))
	} else {
		entry.Set("name", value.String(cmp.Or(v.Name, v.ID)))
	}
	return entry
}

// putBack undoes what led up to a swap that did not happen, and returns the cause. The new volumes stay, for the
// next run to take up.
func (r *restorer) putBack(wasRunning bool, cause error) error {
	r.deadline = time.Now().Add(max(time.Until(r.deadline), time.Minute))

	var failures []error
	if wasRunning {
		failures = append(failures, r.start())
	}
	for _, old := range r.oldVolumes() {
		failures = append(failures, old.retag(nil, []string{replacedTag}))
	}

	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("%w\n%s keeps its volumes, but could not be put back as it was: %w", cause, r.server.title(), err)
	}
	return fmt.Errorf("%w; %s keeps its volumes, and is %s", cause, r.server.title(), text.Safe(r.server.state()))
}

func (r *restorer) awaitAttached() error {
	return r.server.await(r.deadline, "with its volumes attached", func() (bool, error) {
		volumes := slices.Collect(maps.Values(r.server.Volumes))
		return !slices.ContainsFunc(volumes, func(v attachedVolume) bool { return v.State == "attaching" }), nil
	})
}

func (r *restorer) start() error {
	return r.power("poweron", "running", func() bool { return false })
}

// power brings the machine to the state goal, unless isMoot says that there is no more reason to.
func (r *restorer) power(action, goal string, isMoot func() bool) error {
	server := r.server
	isDone := func() bool { return server.state() == goal || isMoot() }

	err := server.whileBusy(func() error {
		err := server.await(r.deadline, "ready for "+action, func() (bool, error) {
			return isDone() || (!server.isTransient() && server.canAct(action)), nil
		})
		if err != nil || isDone() {
			return err
		}

		_, err = server.write(action, "ServerAction", value.Map{{Key: "action", Value: value.String(action)}})
		return err
	})
	if err != nil {
		// The answer may have been lost, or another run may have sent the same action first.
		isUnderWay := server.read() == nil && (isDone() || server.isTransient())
		if !isUnderWay {
			return err
		}
	}

	hasMoved := false
	return server.await(r.deadline, goal, func() (bool, error) {
		if !isDone() && hasMoved && !server.isTransient() {
			return false, fmt.Errorf("%s is %s after %s", server, text.Safe(server.state()), action)
		}
		hasMoved = hasMoved || server.isTransient()
		return isDone(), nil
	})
}
