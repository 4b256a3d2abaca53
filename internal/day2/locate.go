package day2

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/resolve"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// pathSafe is what may become part of a path: an id, an address, a version or a key.
var pathSafe = regexp.MustCompile(`^[0-9A-Za-z_][0-9A-Za-z_.:-]*$`)

// names tells whether the task gives the id or the name of such a resource.
func (t *task) names(r *catalog.Resource) bool { return t.has(r.IDOption()) || t.nameOf(r) != "" }

func (t *task) nameOf(r *catalog.Resource) string {
	if !r.Named {
		return ""
	}
	return t.given.Text(r.NameOption())
}

func (t *task) namesAncestorOf(r *catalog.Resource) bool {
	return r.Parent != nil && (t.names(r.Parent) || t.namesAncestorOf(r.Parent))
}

// find returns the resource of this kind that the task names, as it is now. Every id, name and parent
// that the task gives must agree with it. An engine calls find before any write: this is where a key that
// leads out of the host's project is stopped.
func (t *task) find(r *catalog.Resource) (*target, error) {
	found, err := t.locate(r)
	if err != nil {
		return nil, err
	}
	err = found.read()
	t.search.foundNothing = found.gone
	if err != nil {
		return found, err
	}

	// A resource that was found by name was found under its parent.
	if t.has(r.IDOption()) {
		if err := t.checkAgreement(r, found.item); err != nil {
			return found, err
		}
	}

	t.search.note(found.String(), projectOf(found.item))
	if !t.module.Writes() {
		return found, nil
	}
	return found, t.commitToKey()
}

// idOf is find for a caller that needs only the id. It reads the resource only if there is something to check.
func (t *task) idOf(r *catalog.Resource) (string, error) {
	look := t.locate
	if t.has(r.IDOption()) && (t.nameOf(r) != "" || t.namesAncestorOf(r)) {
		look = t.find
	}

	found, err := look(r)
	if err != nil {
		return "", err
	}
	return found.id, nil
}

// locate finds where the resource is, without reading it.
func (t *task) locate(r *catalog.Resource) (*target, error) {
	switch {
	case !t.names(r) && r.Named:
		return nil, fmt.Errorf("%s or %s is required", r.IDOption(), r.NameOption())
	case !t.names(r):
		return nil, fmt.Errorf("%s is required", r.IDOption())
	}

	found := t.target(r, t.placeOf(r.API), t.given.Text(r.IDOption()))
	byID := t.has(r.IDOption())
	if byID && !pathSafe.MatchString(found.id) {
		return nil, fmt.Errorf("%s: %s is not an id", r.IDOption(), text.Quote(found.id))
	}

	var err error
	if !byID || r.API.Operation(r.ReadBy).IDs() > 1 {
		found.parentID, err = t.parentOf(r)
	}
	if !byID && err == nil {
		found.id, err = t.resolveName(r, found.parentID)
	}
	return found, err
}

// parentOf returns the id of the parent under which to list a resource, or "" if it needs none and has none.
func (t *task) parentOf(r *catalog.Resource) (string, error) {
	if !r.NeedsParent() && !t.namesAncestorOf(r) {
		return "", nil
	}
	return t.idOf(r.Parent)
}

func (t *task) resolveName(r *catalog.Resource, parentID string) (string, error) {
	listing, err := t.listing(r, parentID)
	if err != nil {
		return "", err
	}

	name := t.nameOf(r)
	exists := false
	match, err := resolve.One(t.ctx, r.OptionPrefix+" in "+listing.Place, name, resolve.Search{
		Client:  t.client,
		Listing: listing,
		Keep: func(match resolve.Match) bool {
			exists = exists || match.Name == name
			return true
		},
	})

	err = withPermissionHint(t.permissionFor(r), err)
	if err != nil && !exists && r.NotFound != "" && scwapi.StatusOf(err) == 0 {
		return "", fmt.Errorf("%w; %s", err, r.NotFound)
	}
	if err != nil {
		return "", err
	}

	t.noteMatch(r, match)
	return match.ID, nil
}

// checkAgreement compares an item with the name and the ancestors that the task gives for it.
func (t *task) checkAgreement(r *catalog.Resource, item value.Map) error {
	id := text.Safe(item.Text("id"))
	if name := t.nameOf(r); name != "" && name != item.Text("name") {
		return fmt.Errorf("%s %s is named %s, not %s", r.OptionPrefix, id, text.Quote(item.Text("name")), text.Quote(name))
	}
	if r.ParentField == "" || !t.namesAncestorOf(r) {
		return nil
	}

	parent := r.Parent
	parentID := textAt(item, r.ParentField)
	wantedID := t.given.Text(parent.IDOption())
	belonging := fmt.Sprintf("%s %s belongs to %s %s", r.OptionPrefix, id, parent.OptionPrefix, parentID)
	switch {
	case !pathSafe.MatchString(parentID):
		return fmt.Errorf("the API does not say which %s %s %s belongs to", parent.OptionPrefix, r.OptionPrefix, id)
	case wantedID != "" && !strings.EqualFold(wantedID, parentID):
		return fmt.Errorf("%s, not to %s", belonging, text.Safe(wantedID))
	case t.nameOf(parent) == "" && !t.namesAncestorOf(parent):
		return nil
	}

	// Some APIs embed the whole parent, which saves a call.
	owner := t.target(parent, t.placeOf(parent.API), parentID)
	owner.item = mapAt(item, strings.TrimSuffix(r.ParentField, ".id"))
	isEmbedded := has(owner.item, "name") && (parent.ParentField == "" || textAt(owner.item, parent.ParentField) != "")
	if !isEmbedded {
		if err := owner.read(); err != nil {
			return err
		}
	}
	if err := t.checkAgreement(parent, owner.item); err != nil {
		return fmt.Errorf("%s, and %w", belonging, err)
	}
	return nil
}

// resolveReferences turns each option that gives another resource by name into the one that gives its id.
func (t *task) resolveReferences() error {
	for _, option := range t.module.Options {
		if option.Refers == nil || t.nameOf(option.Refers) == "" {
			continue
		}

		id, err := t.idOf(option.Refers)
		if err != nil {
			return err
		}
		t.given.Set(option.Name, value.String(id))
	}
	return nil
}

// scoped narrows a listing to the task's project and organization.
func (t *task) scoped(listing scwapi.Listing) scwapi.Listing {
	return listing.InProject(t.given.Text("project_id")).InOrganization(t.given.Text("organization_id"))
}

// listing describes the account's own resources of a kind.
func (t *task) listing(r *catalog.Resource, parentID string) (scwapi.Listing, error) {
	listing := t.scoped(r.Listing(t.placeOf(r.API), parentID))
	if r.PublicFilter == "" || t.has("project_id") || t.has("organization_id") {
		return listing, nil
	}

	// Only the owner tells the account's published items from everyone else's.
	unpublished := listing.With(r.PublicFilter, "false")
	witnesses := []scwapi.Listing{unpublished}
	for _, witness := range r.OwnerFrom {
		witnesses = append(witnesses, witness.Listing(listing.Place, ""))
	}
	for _, witness := range witnesses {
		organization, err := t.organizationIn(witness)
		if err != nil || organization != "" {
			return listing.InOrganization(organization), withPermissionHint(t.permissionFor(r), err)
		}
	}

	t.warn("nothing in %s tells the account's organization, so its published %s are not seen; set organization_id",
		listing.Place, r.Plural)
	return unpublished, nil
}

// organizationIn returns the organization of a listing's first item, or "".
func (t *task) organizationIn(listing scwapi.Listing) (string, error) {
	var reply value.Map
	if err := t.client.Do(t.ctx, listing.Page(1, 1), &reply); err != nil {
		return "", err
	}

	items := listAt(reply, listing.Key)
	if len(items) == 0 {
		return "", nil
	}
	first, _ := items[0].(value.Map)
	return cmp.Or(first.Text("organization"), first.Text("organization_id")), nil
}
