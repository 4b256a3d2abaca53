package day2

import "testing"

func TestReplacingAMachinesTagsKeepsItsRecordAndItsHold(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.expect(true, "lb_drain", held)
		b.expect(false, "instance_server", `"server_name": "web-1", "tags": ["web"]`)
		b.expect(true, "instance_server", `"server_name": "web-1", "tags": []`)

		b.expect(false, "lb_drain", restored+`, "end_hold": false`)
		b.expect(true, "instance_server", `"server_name": "web-1", "tags": ["web"]`)
		b.expect(true, "lb_drain", restored)
		b.stands("[2 2 2]", 0)
	})
}

func TestRemoveTagsCanEraseAHold(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.addTag("scw-held")
		b.expect(true, "instance_server", `"server_name": "web-1", "remove_tags": ["scw-held"]`)
		b.hasTags("web")
	})
}
