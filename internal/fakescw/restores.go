package fakescw

import (
	"encoding/json"
	"maps"
	"net/http"
	"time"
)

// createVolume makes a Block volume from a snapshot.
func createVolume(account *Account, route route, request Request) *Reply {
	var body Object
	if json.Unmarshal(request.Body, &body) != nil || body["perf_iops"] == nil {
		return Refusal(http.StatusBadRequest, "invalid_arguments", "invalid argument(s)")
	}
	source := body.Object("from_snapshot").Text("snapshot_id")
	if account.Get(BlockSnapshots, source) == nil {
		return Refusal(http.StatusNotFound, "not_found", "resource is not found")
	}

	request.ID = account.AddVolume(Volume{Name: body.Text("name"), Zone: request.Place, Project: body.Text("project_id")})
	account.Edit(BlockVolumes, request.ID, func(volume Object) {
		volume["status"] = "creating"
		volume["parent_snapshot_id"] = source
		volume["tags"] = body.Texts("tags")
		volume["specs"] = Object{"perf_iops": body["perf_iops"]}
		volume["kms_key_id"] = body["kms_key_id"]
	})
	time.AfterFunc(ActionStep, func() {
		account.Edit(BlockVolumes, request.ID, func(volume Object) {
			if volume.Text("status") == "creating" {
				volume["status"] = "available"
			}
		})
	})
	return get(account, route, request)
}

// setVolumes replaces an Instance's whole map of volumes, even while the Instance runs, as the API does. It returns
// the refusal, if there is one.
func (a *Account) setVolumes(serverID string, wanted Object) *Reply {
	current := a.Get(Instances, serverID).Object("volumes")
	leaving := map[string]Object{}
	for slot := range current {
		leaving[current.Object(slot).Text("id")] = current.Object(slot)
	}

	volumes := Object{}
	var arriving []string
	for slot := range wanted {
		id := wanted.Object(slot).Text("id")
		entry, stays := leaving[id]
		if !stays && a.Get(BlockVolumes, id).Text("status") != "available" {
			return Refusal(http.StatusBadRequest, "invalid_arguments", "a volume is not available")
		}
		if !stays {
			entry = Object{"id": id, "volume_type": "sbs_volume", "state": "attaching"}
			arriving = append(arriving, id)
		}

		entry["boot"] = wanted.Object(slot)["boot"] == true
		volumes[slot] = entry
		delete(leaving, id)
	}

	for _, id := range arriving {
		link := Object{"product_resource_type": "instance_server", "product_resource_id": serverID}
		a.setVolumeFields(id, Object{"status": "in_use", "references": []Object{link}})
	}
	for id := range leaving {
		a.setVolumeFields(id, Object{"status": "available", "references": []Object{}, "last_detached_at": a.now()})
	}

	a.Edit(Instances, serverID, func(server Object) {
		server["volumes"] = volumes
		server["allowed_actions"] = []string{}
	})
	time.AfterFunc(ActionStep, func() { a.Edit(Instances, serverID, finishAttaching) })
	return nil
}

func (a *Account) setVolumeFields(id string, fields Object) {
	if a.Get(BlockVolumes, id) != nil {
		a.Edit(BlockVolumes, id, func(volume Object) { maps.Copy(volume, fields) })
	}
}

func finishAttaching(server Object) {
	for slot := range server.Object("volumes") {
		server.Object("volumes").Object(slot)["state"] = "available"
	}
	server["allowed_actions"] = allowedActions(server.Text("state"))
}
