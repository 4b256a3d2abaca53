package providers

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

// ownedID is what the services' objects have in common, under the spellings of both families of API.
type ownedID struct {
	ID             string `json:"id"`
	Project        string `json:"project"`
	ProjectID      string `json:"project_id"`
	Organization   string `json:"organization"`
	OrganizationID string `json:"organization_id"`
}

func (o ownedID) Key() string { return o.ID }

func (o ownedID) owners() (project, organization string) {
	return cmp.Or(o.Project, o.ProjectID), cmp.Or(o.Organization, o.OrganizationID)
}

// owned is an object that also has a name, as all but the IPs have.
type owned struct {
	ownedID
	Name string `json:"name"`
}

func (o owned) in(place string) models.Audited {
	project, _ := o.owners()

	return models.Audited{ID: o.ID, Name: o.Name, Place: place, ProjectID: project}
}

// under names a part of another resource. The API gives a part no project of its own.
func under(parent models.Audited, id, name string) models.Audited {
	return models.Audited{ID: id, Name: name, Place: parent.Place, ProjectID: parent.ProjectID}
}

type ownedItem interface {
	scwapi.Item
	owners() (project, organization string)
}

// readOwn lists a resource in the scope's places and projects, and adds up what convert makes of each.
func readOwn[T ownedItem](
	ctx context.Context, s *session, resource *catalog.Resource, convert func(place string, item T) (models.Fleet, error),
) (models.Fleet, error) {
	places := s.plan.zonesInScope()
	if resource.API.Regional {
		places = s.plan.regionsInScope()
	}

	return gather(slices.Values(places), func(place string) (models.Fleet, error) {
		listed, listErr := listInScope[T](ctx, s, queryIn(resource, place))
		listed = slices.DeleteFunc(listed, func(item T) bool { return !s.inScope(item.owners()) })

		fleet, err := gather(slices.Values(listed), func(item T) (models.Fleet, error) { return convert(place, item) })

		return fleet, errors.Join(listErr, err)
	})
}
