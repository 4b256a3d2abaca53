package day2

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/place"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// takeHost makes the play's host the subject of a module that changes a machine or a node, if the task names none.
func (t *task) takeHost() error {
	r := t.resource
	host := t.play.host
	if !t.module.Writes() || (r.Product == "" && r != catalog.K8sNode) || t.names(r) || host == (playHost{}) {
		return nil
	}

	kind, id, err := t.subjectOf(host)
	if err != nil {
		return fmt.Errorf("%s or %s is required: %w", r.IDOption(), r.NameOption(), err)
	}

	t.resource = kind
	t.fromHost = true
	t.given.Set(kind.IDOption(), value.String(id))
	t.given.Set("zone", value.String(host.zone))
	t.given = without(t.given, "region") // module_defaults may give another
	return nil
}

// subjectOf returns what the host is to the module, or why the task cannot be taken to mean the host.
func (t *task) subjectOf(host playHost) (kind *catalog.Resource, id string, err error) {
	switch {
	case t.play.runOnce:
		return nil, "", errors.New("under run_once, it is not clear which machine is meant")
	case t.play.isDelegated:
		return nil, "", errors.New("under delegate_to, it is not clear which machine is meant")
	case t.resource != catalog.K8sNode:
		kind, err = t.machineOf(host)
		return kind, host.id, err
	case host.nodeID == "":
		name := text.Quote(host.name)
		return nil, "", fmt.Errorf("the host %s is no Kapsule node: it has no scaleway_kapsule.node_id", name)
	}
	return catalog.K8sNode, host.nodeID, nil
}

// machineOf returns the kind of machine that the host is, among those that the module takes.
func (t *task) machineOf(host playHost) (*catalog.Resource, error) {
	name := text.Quote(host.name)
	product := host.product
	machines := append([]*catalog.Resource{t.resource}, t.module.OtherMachines...)
	index := slices.IndexFunc(machines, func(machine *catalog.Resource) bool { return machine.Product == product })

	switch {
	case product != "" && index < 0:
		return nil, fmt.Errorf("the host %s is of the product %s, and not %s", name, text.Safe(product), t.resource.Title)
	case host.id == "":
		return nil, fmt.Errorf("the host %s has no scaleway_id", name)
	case product == "" || host.zone == "":
		return nil, fmt.Errorf("the host %s has no scaleway_product or no scaleway_zone", name)
	}
	return machines[index], nil
}

var wellFormedRegion = regexp.MustCompile(`^[a-z]{2}-[a-z]{3}$`)

func isRegion(name string) bool { return wellFormedRegion.MatchString(name) }

// regionOf returns the region of a zone, or a region itself.
func regionOf(name string) string {
	if isRegion(name) || name == "" {
		return name
	}
	return name[:strings.LastIndexByte(name, '-')]
}

// takePlace settles the zone and the region.
func (t *task) takePlace(ids []placedID) error {
	zone, isZone := place.Parse(t.given.Text("zone"))
	if t.has("zone") && !isZone {
		return errors.New("zone must look like fr-par-1, not " + text.Quote(zone))
	}
	region, _ := place.Parse(t.given.Text("region"))
	if t.has("region") && !isRegion(region) {
		return errors.New("region must look like fr-par, not " + text.Quote(region))
	}

	regional := t.module.API.Regional
	settled := zone
	if regional && region != "" {
		settled = region
	}
	settled, err := t.placeOfIDs(ids, settled)
	if err != nil {
		return err
	}

	// A zonal module may be given only a region, by module_defaults or by a network's id. The host's zone must then
	// lie in that region.
	hostZone := t.play.defaultZone()
	fitsHost := func(given string) bool { return given == "" || given == regionOf(hostZone) }
	if zone == "" && fitsHost(settled) && fitsHost(region) {
		settled = hostZone
	}

	switch {
	case isRegion(settled) && !regional:
		return fmt.Errorf("a zone is required, and the id gives only the region %s", settled)
	case settled == "" && regional:
		return errors.New("region or zone is required")
	case settled == "":
		return errors.New("zone is required")
	case !regional:
		t.zone = settled
	}
	t.region = regionOf(settled)
	return nil
}

// placeOfIDs returns the place that the ids bring, or else the usual one. Only an id that names the
// resource or its parent overrules the usual place: any other could move a name to another zone.
func (t *task) placeOfIDs(ids []placedID, usual string) (string, error) {
	inModuleTerms := func(name string) string {
		if t.module.API.Regional {
			return regionOf(name)
		}
		return name
	}

	settled := inModuleTerms(usual)
	naming := namesOf(namingOptions(t.resource))
	for _, id := range ids {
		if settled == "" || slices.Contains(naming, id.option) {
			settled = inModuleTerms(id.place)
		}
	}

	for _, id := range ids {
		if inModuleTerms(id.place) != settled && id.place != regionOf(settled) {
			return "", fmt.Errorf("%s is in %s, but the task is about %s", id.option, id.place, settled)
		}
	}
	return settled, nil
}

// placeOf returns the task's zone or its region, whichever an API takes.
func (t *task) placeOf(api *catalog.API) string {
	if api.Regional {
		return t.region
	}
	return t.zone
}
