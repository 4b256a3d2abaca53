package catalog

func instanceStorageModules() []Module {
	const notBlock = "Most volumes are Block Storage, which has an API of its own. For those, use "

	return []Module{
		{
			Name:     "instance_volume_info",
			Summary:  "Read a volume of the Instance API, or list them",
			Resource: InstanceVolume,
			Example:  []string{"volume_type: l_ssd"},
			Notes:    []string{notBlock + "M(scw.day2.block_volume_info)."},
			Options:  []Option{nameFilter(), allTagsFilter(), {Name: "volume_type", Help: "Only those of this type."}},
		},
		{
			Name:      "instance_volume",
			Kind:      Manage,
			Summary:   "Change a volume of the Instance API",
			Resource:  InstanceVolume,
			Operation: "UpdateVolume",
			Example:   []string{"volume_name: scratch", "tags: [temporary]"},
			Notes:     []string{notBlock + "M(scw.day2.block_volume)."},
			Options:   []Option{newName(), newTags(), {Name: "size", Help: "Its size in bytes, a multiple of 512."}},
		},
		{
			Name:      "instance_volume_type_info",
			Summary:   "List the Instance API's types of volume",
			API:       instanceAPI,
			Operation: "ListVolumesTypes",
		},
		{
			Name:     "instance_snapshot_info",
			Summary:  "Read a snapshot of the Instance API, or list them",
			Resource: InstanceSnapshot,
			Example:  []string{"name: nightly"},
			Options: []Option{
				nameFilter(),
				allTagsFilter(),
				{Name: "base_volume_id", Help: "Only those of this volume."},
			},
		},
		{
			Name:      "instance_snapshot",
			Kind:      Manage,
			Summary:   "Change a snapshot of the Instance API",
			Resource:  InstanceSnapshot,
			Operation: "UpdateSnapshot",
			Example:   []string{"snapshot_name: nightly", "add_tags: [keep]"},
			Options:   []Option{newName(), newTags()},
		},
		{
			Name:        "instance_snapshot_action",
			Kind:        Act,
			Summary:     "Export a snapshot to a bucket",
			Resource:    InstanceSnapshot,
			Example:     []string{"snapshot_name: nightly", "bucket: backups", "key: nightly.qcow2"},
			WaitSeconds: 3600,
			Actions:     []Action{{Name: "export", Operation: "ExportSnapshot"}},
			Returns:     []Return{{Name: "task", Type: "dict", Returned: "when it acted", Help: "The API's receipt."}},
			Options: []Option{
				{Name: "bucket", Required: true, Help: "An Object Storage bucket in the snapshot's region."},
				{Name: "key", Required: true, Help: "The name of the object to write."},
			},
		},
		{
			Name:     "instance_image_info",
			Summary:  "Read one of the account's images, or list them",
			Resource: InstanceImage,
			Example:  []string{"arch: x86_64"},
			Options: []Option{
				nameFilter(),
				allTagsFilter(),
				{
					Name: "public",
					Help: "C(true) lists every public image, whoever owns it. C(false) lists the account's unpublished ones.",
				},
				{Name: "arch", Choices: []string{"x86_64", "arm", "arm64"}, Help: "Only those for this architecture."},
			},
		},
		{
			Name:      "instance_image",
			Kind:      Manage,
			Summary:   "Change one of the account's images",
			Resource:  InstanceImage,
			Operation: "UpdateImage",
			Example:   []string{"image_name: golden", "add_tags: [approved]"},
			Options: []Option{
				newName(),
				newTags(),
				{Name: "arch", Help: "The architecture that it is for."},
				{Name: "public", Help: "Let any Scaleway user start an Instance from it."},
			},
			Omits: []Refusal{
				refuse("the API replaces the whole list, and would drop what a task left out", "extra_volumes"),
			},
		},
	}
}
