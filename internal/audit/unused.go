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
		Name:      "unused_volume",
		Finds:     "A volume that is attached to nothing, and was neither made nor detached in that time",
		Parameter: days,
		Default:   Arguments{Number: 7},
		Sources:   []models.Source{models.SourceVolumeUse},
		check:     unusedVolume,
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
