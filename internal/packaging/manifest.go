package packaging

import (
	"crypto/sha256"
	"encoding/hex"
)

// These are the two files by which ansible-galaxy installs, lists and verifies a collection.
const (
	manifestName = "MANIFEST.json"
	fileListName = "FILES.json"
)

const galaxyFormat = 1

type manifest struct {
	Info     collectionInfo `json:"collection_info"`
	FileList listedFile     `json:"file_manifest_file"`
	Format   int            `json:"format"`
}

type collectionInfo struct {
	Namespace    string            `json:"namespace"`
	Name         string            `json:"name"`
	Version      string            `json:"version"`
	Description  string            `json:"description"`
	Authors      []string          `json:"authors"`
	Readme       string            `json:"readme"`
	Tags         []string          `json:"tags"`
	Dependencies map[string]string `json:"dependencies"`

	// These are empty, but ansible-galaxy crashes without them when it installs from a directory or a git URL.
	License       []string `json:"license"`
	LicenseFile   *string  `json:"license_file"`
	Repository    *string  `json:"repository"`
	Documentation *string  `json:"documentation"`
	Homepage      *string  `json:"homepage"`
	Issues        *string  `json:"issues"`
}

type fileList struct {
	Files  []listedFile `json:"files"`
	Format int          `json:"format"`
}

type listedFile struct {
	Name         string  `json:"name"`
	Type         string  `json:"ftype"`
	ChecksumType *string `json:"chksum_type"`
	Checksum     *string `json:"chksum_sha256"`
	Format       int     `json:"format"`
}

// addManifests lists what has been added so far, so it comes last.
func (c contents) addManifests(version string) error {
	list := fileList{Format: galaxyFormat}
	for _, dir := range append([]string{"."}, c.directories()...) {
		list.Files = append(list.Files, listedFile{Name: dir, Type: "dir", Format: galaxyFormat})
	}
	for _, name := range c.paths() {
		list.Files = append(list.Files, c.listed(name))
	}
	if err := c.addJSON(fileListName, list); err != nil {
		return err
	}

	return c.addJSON(manifestName, manifest{
		Info: collectionInfo{
			Namespace:   "scw",
			Name:        "day2",
			Version:     version,
			Description: "An inventory for Scaleway, and modules that act on what it finds",
			Authors:     []string{author},
			Readme:      "README.md",
			Tags:        []string{"cloud", "scaleway"},
		},
		FileList: c.listed(fileListName),
		Format:   galaxyFormat,
	})
}

func (c contents) listed(name string) listedFile {
	sum := sha256.Sum256(c[name])
	return listedFile{
		Name:         name,
		Type:         "file",
		ChecksumType: new("sha256"),
		Checksum:     new(hex.EncodeToString(sum[:])),
		Format:       galaxyFormat,
	}
}
