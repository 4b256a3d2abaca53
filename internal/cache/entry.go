package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"

	"scw-inventory/internal/models"
)

// format changes whenever models.Fleet does: gob reads a missing field as empty, without an error.
const format = 1

// An entry is a header and then the fleet as gob, which decodes several times faster than JSON.
// Its age is that of the file.
type header struct {
	Timeout  time.Duration
	Checksum uint32
}

func store(path string, fleet *models.Fleet, timeout time.Duration) error {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(fleet); err != nil {
		return err
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // it only removes what a failure left
	if err := binary.Write(file, binary.BigEndian, header{timeout, crc32.ChecksumIEEE(body.Bytes())}); err != nil {
		return err
	}
	if _, err := body.WriteTo(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// load returns an age of 0 for an entry that is missing, expired, from the future, damaged, or open to others.
func load(path string, timeout time.Duration) (*models.Fleet, time.Duration) {
	info, err := os.Stat(path)
	if err != nil || info.Mode().Perm()&0o077 != 0 {
		return nil, 0
	}
	age := time.Since(info.ModTime())
	if age <= 0 || age >= timeout {
		return nil, 0
	}
	entry, err := os.ReadFile(path)
	if err != nil {
		return nil, 0
	}
	var stored header
	size, err := binary.Decode(entry, binary.BigEndian, &stored)
	fleet := new(models.Fleet)
	if err != nil || crc32.ChecksumIEEE(entry[size:]) != stored.Checksum || gob.NewDecoder(bytes.NewReader(entry[size:])).Decode(fleet) != nil {
		return nil, 0
	}
	return fleet, age
}

// storedTimeout is 0 for a file that has no header.
func storedTimeout(path string) time.Duration {
	var stored header
	if file, err := os.Open(path); err == nil {
		_ = binary.Read(file, binary.BigEndian, &stored)
		file.Close()
	}
	return stored.Timeout
}
