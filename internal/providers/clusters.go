package providers

import (
	"context"
	"maps"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
)

type cluster struct {
	owned
	Status           string `json:"status"`
	Version          string `json:"version"`
	UpgradeAvailable bool   `json:"upgrade_available"`
}

func readClusters(ctx context.Context, s *session) (models.Fleet, error) {
	return readOwn(ctx, s, catalog.K8sCluster, func(region string, c cluster) (models.Fleet, error) {
		if isBeingDeleted(c.Status) {
			return models.Fleet{}, nil
		}

		var fleet models.Fleet
		fleet.Clusters = []models.Cluster{{Audited: c.in(region), Version: c.Version, UpgradeAvailable: c.UpgradeAvailable}}

		return fleet, nil
	})
}

type node struct {
	idAndName
	Status     string            `json:"status"`
	Conditions map[string]string `json:"conditions"` // "True" or "False"
}

func (n node) trueConditions() []string {
	names := slices.Sorted(maps.Keys(n.Conditions))

	return slice.Filter(names, func(name string) bool { return n.Conditions[name] == "True" })
}

func readNodes(ctx context.Context, s *session) (models.Fleet, error) {
	clusters := s.await(models.SourceClusters)

	return gather(slices.Values(clusters.Clusters), func(c models.Cluster) (models.Fleet, error) {
		listed, err := list[node](ctx, s, queryUnder(catalog.K8sNode, c.Place, c.ID))

		var fleet models.Fleet
		for _, n := range listed {
			fleet.Nodes = append(fleet.Nodes, models.Node{
				Audited:    under(c.Audited, n.ID, n.Name),
				Cluster:    c.Name,
				Status:     n.Status,
				Conditions: n.trueConditions(),
			})
		}

		return fleet, unlessDeleted(ctx, s, catalog.K8sCluster, c.Place, c.ID, err)
	})
}

type kubernetesVersions struct {
	Versions []struct {
		Name      string    `json:"name"`
		EndOfLife time.Time `json:"end_of_life_at"`
	} `json:"versions"`
}

// readKubernetesVersions asks the regions that hold a cluster. The reply has no pages.
func readKubernetesVersions(ctx context.Context, s *session) (models.Fleet, error) {
	clusters := s.await(models.SourceClusters)

	regions := map[string]bool{}
	for _, c := range clusters.Clusters {
		regions[c.Place] = true
	}

	return gather(maps.Keys(regions), func(region string) (models.Fleet, error) {
		q := queryIn(catalog.K8sVersion, region)

		var reply kubernetesVersions
		if err := s.client().Do(ctx, q.listing.Page(1, 0), &reply); err != nil {
			return models.Fleet{}, blame(q.resource, err)
		}
		if len(reply.Versions) == 0 { // or every cluster would seem to have ended
			return models.Fleet{}, q.malformed("the list of versions")
		}

		var fleet models.Fleet
		for _, version := range reply.Versions {
			fleet.KubernetesVersions = append(fleet.KubernetesVersions,
				models.KubernetesVersion{Region: region, Name: version.Name, EndOfLife: version.EndOfLife})
		}

		return fleet, nil
	})
}
