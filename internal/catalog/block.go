package catalog

var blockAPI = declareAPI(API{
	Name:       "block",
	Package:    "block/v1",
	Client:     "API",
	Permission: "BlockStorage",
})

// BlockVolume is a Block Storage volume.
var BlockVolume = declare(Resource{
	API:          blockAPI,
	Title:        "a Block Storage volume",
	Plural:       "Block volumes",
	OptionPrefix: "volume",
	Named:        true,
	ListedBy:     "ListVolumes",
	ReadBy:       "GetVolume",
	Transient:    []string{"creating", "deleting", "resizing", "snapshotting", "updating"},
	Failed:       []string{"error", "locked", "deleted"},
})

// BlockSnapshot is a Block Storage snapshot.
var BlockSnapshot = declare(Resource{
	API:          blockAPI,
	Title:        "a Block Storage snapshot",
	Plural:       "Block snapshots",
	OptionPrefix: "snapshot",
	Named:        true,
	ListedBy:     "ListSnapshots",
	ReadBy:       "GetSnapshot",
	Transient:    []string{"creating", "deleting", "exporting"},
	Failed:       []string{"error", "locked", "deleted"},
})

func blockModules() []Module {
	includeDeleted := Option{Name: "include_deleted", Help: "Also list those that were deleted lately."}

	return []Module{
		{
			Name:     "block_volume_info",
			Summary:  "Read a Block Storage volume, or list them",
			Resource: BlockVolume,
			Example:  []string{`product_resource_id: "{{ scaleway_id }}"`},
			Options: []Option{
				nameFilter(),
				anyTagFilter(),
				{Name: "product_resource_id", Help: "Only those attached to the Instance with this id."},
				{Name: "volume_type", Help: "Only those of this type, such as C(sbs_5k)."},
				{Name: "volume_ids", Help: "Only those with these ids."},
				includeDeleted,
				orderBy(),
			},
		},
		{
			Name:      "block_volume",
			Kind:      Manage,
			Summary:   "Change or grow a Block Storage volume",
			Resource:  BlockVolume,
			Operation: "UpdateVolume",
			Example:   []string{"volume_name: data", "size: 50000000000"},
			Notes:     []string{"After the volume has grown, its partition and its file system still have to."},
			Options: []Option{
				newName(),
				newTags(),
				{Name: "size", Help: "Its size in bytes, in whole gigabytes of 1000000000. It only grows."},
				{Name: "perf_iops", Read: "specs.perf_iops", Help: "Its operations a second, such as 5000 or 15000."},
			},
		},
		{
			Name:     "block_snapshot_info",
			Summary:  "Read a Block Storage snapshot, or list them",
			Resource: BlockSnapshot,
			Example:  []string{"volume_name: data"},
			Options: []Option{
				nameFilter(),
				anyTagFilter(),
				{Name: "volume_id", Refers: BlockVolume, Help: "Only those of this volume."},
				includeDeleted,
				orderBy(),
			},
		},
		{
			Name:      "block_snapshot",
			Kind:      Manage,
			Summary:   "Change a Block Storage snapshot",
			Resource:  BlockSnapshot,
			Operation: "UpdateSnapshot",
			Example:   []string{"snapshot_name: data-monday", "add_tags: [keep]"},
			Options:   []Option{newName(), newTags()},
			Omits:     []Refusal{refuse("it would give a disk's data to every Scaleway user", "public")},
		},
	}
}
