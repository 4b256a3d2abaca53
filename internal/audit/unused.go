package audit

import (
	"fmt"

	"scw-inventory/internal/models"
)

var unusedRules = []Rule{
	{
		Name: "unused_ip", Finds: "A public IPv4 address that is attached to nothing",
		Sources: []models.Source{models.SourcePublicIPs}, check: unusedIP,
	},
	{
		Name: "unused_volume", Finds: "A volume that has been attached to nothing for `days` days",
		Parameter: days, Default: Arguments{Number: 7},
		Sources: []models.Source{models.SourceVolumeUse}, check: unusedVolume,
	},
	{
		Name: "unused_snapshot", Finds: "A snapshot over `days` days old that has no volume, and that no image uses",
		Parameter: days, Default: Arguments{Number: 30},
		Sources: []models.Source{models.SourceSnapshotUse}, check: unusedSnapshot,
	},
}

func unusedIP(j *judge) {
	eachResource(j, "ip", j.Fleet.PublicIPs, func(ip models.PublicIP) verdict {
		if ip.Attached {
			return verdict{}
		}
		return verdict{
			"it is reserved for " + ip.For + ", and attached to nothing",
			"release it or attach it, since it is billed",
		}
	})
}

func unusedVolume(j *judge) {
	eachResource(j, "volume", j.Fleet.VolumeUses, func(volume models.VolumeUse) verdict {
		if volume.Attached || volume.LastUsed.After(j.daysFromNow(-j.Number)) {
			return verdict{}
		}

		problem := fmt.Sprintf("its %d GB are attached to nothing", volume.Size/1e9)
		if !volume.LastUsed.IsZero() {
			problem += ", since " + date(volume.LastUsed)
		}
		return verdict{problem, "delete it, since it is billed; take a snapshot first if its data may matter"}
	})
}

func unusedSnapshot(j *judge) {
	eachResource(j, "snapshot", j.Fleet.SnapshotUses, func(snapshot models.SnapshotUse) verdict {
		switch {
		case !snapshot.Orphan || snapshot.Created.After(j.daysFromNow(-j.Number)):
			return verdict{}
		case snapshot.Created.IsZero():
			return j.skip(snapshot.Name, "the API does not say when it was made")
		}

		const problem = "its %d GB date from %s; its volume is gone, and no image uses it"
		return verdict{
			fmt.Sprintf(problem, snapshot.Size/1e9, date(snapshot.Created)),
			"delete it, since it is billed, unless it is the last copy of data that matters",
		}
	})
}
