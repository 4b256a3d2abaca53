package catalog

func patchingModules() []Module {
	return []Module{
		drainModule(),
		{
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
				"The image holds every volume but the scratch ones. It gets the tag C(scw-backup) once all its " +
					"snapshots are whole, so a failed backup never counts towards C(keep).",
				"If the Instance already has an image of that name, none is made. One that is over a day old is a warning.",
				"The disks are copied as they are at that moment, as after a power cut. Dump a database first.",
			},
			Options: []Option{
				{Name: "name", Required: true, Help: "The image's name."},
				{
					Name: "keep", Type: Int,
					Help: "Afterwards, delete this Instance's images that have the tag, with their snapshots, but for " +
						"the newest ones, this many, and the one named. It is 1 or more. By default, none is deleted.",
				},
			},
			Returns: []Return{
				{Name: "image", Type: "dict", Help: "The image. For one that check mode would make, only its C(name)."},
				{Name: "snapshots", Type: "list", Help: "Its snapshots, the root volume's first."},
				{Name: "deleted", Type: "list", Returned: "with keep", Help: "The C(id) and C(name) of each image deleted."},
			},
		},
	}
}
