package fakescw

import (
	"maps"
	"net/http"
	"slices"
	"time"
)

// backUp makes an image that is available at once, while its Block snapshots are still being made.
func (a *Account) backUp(server Object, name string) *Reply {
	at := Location{Place: server.Text("zone")}
	imageID := a.NewID()

	held := Object{}
	for _, slot := range slices.Sorted(maps.Keys(server.Object("volumes"))) {
		if server.Object("volumes").Object(slot).Text("volume_type") == "scratch" {
			continue
		}

		id := a.Add(BlockSnapshots, at, Object{
			"name": name + "_snap_" + slot, "status": "creating", "project_id": server["project"], "tags": []string{},
			"parent_volume": Object{"id": server.Object("volumes").Object(slot)["id"]},
			"references":    []Object{{"product_resource_type": "instance_image", "product_resource_id": imageID}},
		})
		time.AfterFunc(ActionStep, func() { a.settleSnapshot(id) })
		held[slot] = Object{"id": id, "volume_type": "sbs_snapshot", "size": 0, "name": ""}
	}

	root := held["0"]
	delete(held, "0")
	a.Add(Images, at, Object{
		"id": imageID, "name": name, "from_server": server["id"], "state": "available", "public": false,
		"project": server["project"], "organization": Organization, "tags": []string{},
		"creation_date": time.Now().UTC().Format(time.RFC3339Nano), "root_volume": root, "extra_volumes": held,
	})

	task := Object{"id": "00000000-0000-0000-0000-000000000000", "status": "pending", "href_result": "/images/" + imageID}
	return &Reply{Status: http.StatusAccepted, Body: string(mustMarshal(Object{"task": task}))}
}

func (a *Account) settleSnapshot(id string) {
	if a.Get(BlockSnapshots, id).Text("status") == "creating" {
		a.Edit(BlockSnapshots, id, func(snapshot Object) { snapshot["status"] = "in_use" })
	}
}

// deleteImage leaves the image's snapshots, and frees them.
func deleteImage(account *Account, route route, request Request) *Reply {
	if reply := get(account, route, request); reply.Status != http.StatusOK {
		return reply
	}

	image := account.Get(Images, request.ID)
	account.Delete(Images, request.ID)

	ids := []string{image.Object("root_volume").Text("id")}
	for slot := range image.Object("extra_volumes") {
		ids = append(ids, image.Object("extra_volumes").Object(slot).Text("id"))
	}
	for _, id := range ids {
		if account.Get(BlockSnapshots, id) != nil {
			account.Edit(BlockSnapshots, id, func(snapshot Object) {
				references, _ := snapshot["references"].([]any)
				references = slices.DeleteFunc(references, func(reference any) bool {
					return Object(reference.(map[string]any)).Text("product_resource_id") == request.ID
				})
				snapshot["references"] = references
				if len(references) == 0 {
					snapshot["status"] = "available"
				}
			})
		}
	}
	return &Reply{Status: http.StatusNoContent}
}

func deleteSnapshot(account *Account, route route, request Request) *Reply {
	if reply := get(account, route, request); reply.Status != http.StatusOK {
		return reply
	}
	if len(account.Get(route.kind, request.ID).Texts("references")) > 0 {
		return Refusal(http.StatusPreconditionFailed, "precondition_failed", "the snapshot is in use")
	}

	account.Delete(route.kind, request.ID)
	return &Reply{Status: http.StatusNoContent}
}
