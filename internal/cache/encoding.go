package cache

import (
	"bytes"
	"encoding/gob"
	"errors"

	"golang.org/x/sync/errgroup"

	"scw-inventory/internal/models"
)

// storedFleet is a fleet as gob, which decodes several times faster than JSON. The machines are about half of a
// fleet, so they are kept apart, and the two halves are decoded side by side.
type storedFleet struct{ Machines, Rest []byte }

func encodeFleet(fleet *models.Fleet) ([]byte, error) {
	rest := *fleet
	rest.Machines = nil

	var machines, others, both bytes.Buffer
	err := errors.Join(gob.NewEncoder(&machines).Encode(fleet.Machines), gob.NewEncoder(&others).Encode(rest))
	if err != nil {
		return nil, err
	}

	err = gob.NewEncoder(&both).Encode(storedFleet{Machines: machines.Bytes(), Rest: others.Bytes()})
	return both.Bytes(), err
}

func decodeFleet(encoded []byte) (*models.Fleet, error) {
	var stored storedFleet
	if err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&stored); err != nil {
		return nil, err
	}

	var fleet models.Fleet
	var machines []*models.Machine
	var decoders errgroup.Group
	decoders.Go(func() error { return gob.NewDecoder(bytes.NewReader(stored.Machines)).Decode(&machines) })
	decoders.Go(func() error { return gob.NewDecoder(bytes.NewReader(stored.Rest)).Decode(&fleet) })
	err := decoders.Wait()

	fleet.Machines = machines
	return &fleet, err
}
