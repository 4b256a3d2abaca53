package catalog

var blockAPI = declareAPI(API{
	Name:       "block",
	Package:    "block/v1",
	Client:     "API",
	Permission: "BlockStorage",
})

// BlockVolume is a Block Storage volume.
var BlockVolume = declare(Resource{
	API:      blockAPI,
	Title:    "a Block Storage volume",
	Plural:   "Block volumes",
	Word:     "volume",
	Named:    true,
	ListedBy: "ListVolumes",
	ReadBy:   "GetVolume",
})

// BlockSnapshot is a Block Storage snapshot.
var BlockSnapshot = declare(Resource{
	API:      blockAPI,
	Title:    "a Block Storage snapshot",
	Plural:   "Block snapshots",
	Word:     "snapshot",
	Named:    true,
	ListedBy: "ListSnapshots",
	ReadBy:   "GetSnapshot",
})
