package providers

import (
	"context"
	"maps"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

type databaseRule struct {
	Range  string `json:"ip"`
	Action string `json:"action"`
}

func readDatabaseAccess(ctx context.Context, s *session) (models.Fleet, error) {
	kinds := map[*catalog.Resource]models.ServiceKind{
		catalog.RDBInstance:     models.RDB,
		catalog.RedisCluster:    models.Redis,
		catalog.MongoDBInstance: models.MongoDB,
	}

	return gather(maps.Keys(kinds), func(resource *catalog.Resource) (models.Fleet, error) {
		return readOwn(ctx, s, resource, func(place string, d database) (models.Fleet, error) {
			access := models.DatabaseAccess{Audited: d.in(place), Kind: kinds[resource], Public: d.isPublic()}
			for _, rule := range d.ACLRules {
				access.Allowed = append(access.Allowed, parseRanges(rule.Range)...)
			}

			// Only a Redis gives its rules with itself.
			if access.Public && access.Kind == models.RDB {
				rules, err := listRows[databaseRule](ctx, s, queryUnder(catalog.RDBACL, place, d.ID))
				if err != nil {
					return models.Fleet{}, unlessDeleted(ctx, s, resource, place, d.ID, err)
				}

				for _, rule := range rules {
					if rule.Action != "deny" {
						access.Allowed = append(access.Allowed, parseRanges(rule.Range)...)
					}
				}
			}

			var fleet models.Fleet
			fleet.DatabaseAccess = []models.DatabaseAccess{access}

			return fleet, nil
		})
	})
}
