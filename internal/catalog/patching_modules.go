package catalog

import "scw-inventory/internal/value"

func patchingModules() []Module { return []Module{drainModule(), backupModule(), restoreModule()} }

func backupModule() Module {
	return Module{
		Name:     "instance_backup",
		Kind:     Custom,
		Summary:  "Back up an Instance as an image, and delete its old backups",
		Resource: InstanceServer,
		Uses: map[*API][]string{
			instanceAPI: {"ServerAction", "UpdateImage", "DeleteImage", "UpdateSnapshot", "DeleteSnapshot"},
			blockAPI:    {"UpdateSnapshot", "DeleteSnapshot"},
		},
		AlsoNeeds:   []string{BlockSnapshot.WritePermission()},
		AlwaysWaits: true,
		WaitSeconds: 3600,
		Example:     []string{"server_name: web-1", "name: before-the-upgrade", "keep: 3"},
		Notes: []string{
			"The image holds every volume but the scratch volumes. It gets the tag C(scw-backup) once all its " +
				"snapshots are whole. C(keep) counts and deletes only images with that tag.",
			"If the Instance already has an image of that name, none is made. An image over a day old is a warning.",
			"While the Instance is drained, C(keep) warns and deletes nothing.",
			"A snapshot stays if you have tagged it, or if another image uses it.",
			"The disks are copied as they are at that moment, as after a power cut. Dump a database first.",
		},
		Options: []Option{
			{Name: "name", Required: true, Help: "The image's name."},
			{
				Name: "keep", Type: Int,
				Help: "Afterwards, delete the Instance's backups that are older than the named image, and older than " +
					"this many whole backups. It is 1 or more. By default, no backup is deleted.",
			},
			{
				Name: "create", Type: Bool, Default: value.Bool(true),
				Help: "Make the image if it is missing. With C(false), a missing image is a warning, and nothing is deleted.",
			},
		},
		Returns: []Return{
			{Name: "image", Type: "dict", Help: "The image. For an image that does not exist, only its C(name)."},
			{Name: "snapshots", Type: "list", Help: "The image's snapshots, the root volume's first."},
			{Name: "deleted", Type: "list", Returned: "with keep", Help: "The C(id) and C(name) of each image deleted."},
			{
				Name: "deleted_snapshots", Type: "list", Returned: "with keep",
				Help: "The C(id) and C(name) of each snapshot deleted.",
			},
		},
	}
}

func restoreModule() Module {
	return Module{
		Name:     "instance_restore",
		Kind:     Custom,
		Summary:  "Take an Instance back to one of its backups, in place",
		Resource: InstanceServer,
		Uses: map[*API][]string{
			instanceAPI: {"ServerAction", "UpdateServer"},
			blockAPI:    {"CreateVolume", "UpdateVolume"},
		},
		AlsoNeeds: []string{
			BlockVolume.WritePermission(), LB.ReadPermission(), IPAMIP.ReadPermission(), PrivateNetwork.ReadPermission(),
		},
		AlwaysWaits: true,
		WaitSeconds: 1800,
		Example:     []string{"server_name: db-2", "backup: before-the-upgrade"},
		Notes: []string{
			"The module makes new Block volumes from the backup, stops the Instance, swaps the volumes, and starts the " +
				"Instance. The swap has never met the real API.",
			"Nothing is deleted. The old volumes are left detached, with the tag C(scw-replaced), and are still billed.",
			"A run that was cut is finished by running it again.",
			"The module refuses a backup that is not whole or has a local volume, a protected Instance, and a Kapsule node.",
			"A stop loses scratch storage.",
			"If Terraform names the Instance's volumes by id, its next apply attaches the old volumes again.",
		},
		Options: []Option{
			{Name: "backup", Required: true, Help: "The exact name of one of the Instance's images."},
			{
				Name: "again", Type: Bool, Default: value.Bool(false),
				Help: "Restore even if the Instance was already restored from this backup. Each run then restores anew.",
			},
			{Name: "start", Type: Bool, Default: value.Bool(true), Help: "Start the Instance afterwards."},
			{
				Name: "force", Type: Bool, Default: value.Bool(false),
				Help: "Restore even if the Instance would lose a dynamic address, or is still in a load balancer's pool.",
			},
		},
		Returns: []Return{
			{
				Name: "volumes", Type: "list",
				Help: "The C(id), C(name) and C(slot) of each volume made from the backup, the root first. A volume that " +
					"check mode would make has no C(id).",
			},
			{Name: "replaced", Type: "list", Help: "The C(id), C(name) and former C(slot) of each volume detached."},
		},
	}
}
