package audit

import (
	"testing"

	"scw-inventory/internal/models"
)

func TestUnusedIP(t *testing.T) {
	for name, c := range map[string]struct {
		ip   models.PublicIP
		want string
	}{
		"attached": {models.PublicIP{For: "an Instance", Attached: true}, ""},
		"detached": {models.PublicIP{For: "an Instance"}, "reserved for an Instance, and attached to nothing"},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf()
			input.Fleet.PublicIPs = []models.PublicIP{c.ip}
			expectVerdict(t, checkOf("unused_ip"), input, c.want)
		})
	}
}

func TestUnusedVolume(t *testing.T) {
	for name, c := range map[string]struct {
		volume models.VolumeUse
		want   string
	}{
		"attached":          {models.VolumeUse{Attached: true, LastUsed: inDays(-99)}, ""},
		"detached lately":   {models.VolumeUse{LastUsed: inDays(-6)}, ""},
		"detached long ago": {models.VolumeUse{Size: 2e10, LastUsed: inDays(-7)}, "20 GB are attached to nothing, since"},
		"with no date":      {models.VolumeUse{}, "attached to nothing; delete it"},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf()
			input.Fleet.VolumeUses = []models.VolumeUse{c.volume}
			expectVerdict(t, checkOf("unused_volume"), input, c.want)
		})
	}
}

func TestUnusedSnapshot(t *testing.T) {
	for name, c := range map[string]struct {
		snapshot models.SnapshotUse
		want     string
	}{
		"old, and in use":        {models.SnapshotUse{Created: inDays(-99)}, ""},
		"a young orphan":         {models.SnapshotUse{Orphan: true, Created: inDays(-29)}, ""},
		"an old orphan":          {models.SnapshotUse{Orphan: true, Size: 1e10, Created: inDays(-30)}, "10 GB date from"},
		"an orphan with no date": {models.SnapshotUse{Orphan: true}, "could not be judged"},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf()
			input.Fleet.SnapshotUses = []models.SnapshotUse{c.snapshot}
			expectVerdict(t, checkOf("unused_snapshot"), input, c.want)
		})
	}
}
