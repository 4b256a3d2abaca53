package providers

import (
	"iter"
	"sync"

	"scw-inventory/internal/models"
)

// location is a place in which a page has shown a machine.
type location struct {
	product        models.Product
	zone           string
	projectID      string
	organizationID string
	attached       bool // to a Private Network
}

func locationOf(machine *models.Machine) location {
	return location{
		product:        machine.Product,
		zone:           machine.Zone,
		projectID:      machine.ProjectID,
		organizationID: machine.OrganizationID,
		attached:       len(machine.Attachments) > 0,
	}
}

// feed holds each location once. Any number of sources can follow it, each from its start.
type feed struct {
	changed   *sync.Cond
	locations []location
	known     map[location]bool
	closed    bool
}

func newFeed() *feed {
	return &feed{changed: sync.NewCond(new(sync.Mutex)), known: map[location]bool{}}
}

func (f *feed) add(seen location) {
	f.changed.L.Lock()
	defer f.changed.L.Unlock()

	if !f.known[seen] {
		f.known[seen] = true
		f.locations = append(f.locations, seen)
		f.changed.Broadcast()
	}
}

func (f *feed) close() {
	f.changed.L.Lock()
	defer f.changed.L.Unlock()

	f.closed = true
	f.changed.Broadcast()
}

// at waits for the location with this index. It returns false once there will be none.
func (f *feed) at(index int) (location, bool) {
	f.changed.L.Lock()
	defer f.changed.L.Unlock()

	for index >= len(f.locations) && !f.closed {
		f.changed.Wait()
	}

	if index >= len(f.locations) {
		return location{}, false
	}

	return f.locations[index], true
}

// follow yields the given keys, and then each new key that keyOf makes of a location, as it comes.
func follow[K comparable](f *feed, given []K, keyOf func(location) (K, bool)) iter.Seq[K] {
	return func(yield func(K) bool) {
		yielded := map[K]bool{}
		once := func(key K) bool {
			isNew := !yielded[key]
			yielded[key] = true

			return !isNew || yield(key)
		}

		for _, key := range given {
			if !once(key) {
				return
			}
		}

		for index := 0; ; index++ {
			seen, more := f.at(index)
			if !more {
				return
			}

			if key, wanted := keyOf(seen); wanted && !once(key) {
				return
			}
		}
	}
}

// attachedRegions yields the given regions, and those in which a machine is on a Private Network.
func (s *session) attachedRegions(given ...string) iter.Seq[string] {
	return follow(s.locations, given, func(seen location) (string, bool) {
		return models.RegionOf(seen.zone), seen.attached
	})
}

// instanceZones yields the zones that hold an Instance.
func (s *session) instanceZones() iter.Seq[string] {
	return follow(s.locations, nil, func(seen location) (string, bool) {
		return seen.zone, seen.product == models.Instance
	})
}
