package cache

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/google/renameio/v2"

	"scw-inventory/internal/models"
)

// An entry's file is a header and then the fleet.
type header struct {
	Timeout  time.Duration
	Fetched  int64 // when the fetch began, in Unix nanoseconds
	Checksum uint32
}

type entry struct {
	fleet   *models.Fleet
	fetched time.Time
	age     time.Duration // of the file
}

// checksum covers the file's name too, so that an entry that was renamed is not served for another plan.
func checksum(path string, body []byte) uint32 {
	ofName := crc32.ChecksumIEEE([]byte(filepath.Base(path)))
	return crc32.Update(ofName, crc32.IEEETable, body)
}

// store writes an entry, unless the one in place is from a fetch that began later.
func store(path string, fleet *models.Fleet, fetched time.Time, timeout time.Duration) error {
	body, err := encodeFleet(fleet)
	if err != nil {
		return err
	}

	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // it only removes what was not put in place

	head := header{Timeout: timeout, Fetched: fetched.UnixNano(), Checksum: checksum(path, body)}
	if err := binary.Write(file, binary.BigEndian, head); err != nil {
		return err
	}
	if _, err := file.Write(body); err != nil {
		return err
	}
	// Syncing is the slow part of replacing. Done first, it leaves little time between the check and the rename.
	if err := file.Sync(); err != nil {
		return err
	}

	if fetchTime(path).After(fetched) {
		return nil
	}
	return file.CloseAtomicallyReplace()
}

// load returns nil for an entry that is missing, expired, from the future, damaged or not private.
func load(path string, timeout time.Duration) *entry {
	file, info, err := openPrivate(path)
	if err != nil {
		return nil
	}
	defer file.Close()

	age := time.Since(info.ModTime())
	if age <= 0 || age >= timeout {
		return nil
	}

	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil
	}
	var head header
	headSize, err := binary.Decode(content, binary.BigEndian, &head)
	if err != nil {
		return nil
	}
	body := content[headSize:]
	if checksum(path, body) != head.Checksum {
		return nil
	}

	fleet, err := decodeFleet(body)
	if err != nil {
		return nil
	}
	return &entry{fleet: fleet, fetched: head.fetchTime(), age: age}
}

// openPrivate opens a regular file that only this user can have written. Root can read anybody's
// file, so the owner is checked as well as the mode.
func openPrivate(path string) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}

	info, err := file.Stat()
	if err != nil || !isPrivate(info, os.Geteuid()) {
		file.Close()
		return nil, nil, errors.New("not a private file")
	}
	return file, info, nil
}

func isPrivate(info fs.FileInfo, user int) bool {
	stat, known := info.Sys().(*syscall.Stat_t)
	return known && int(stat.Uid) == user && info.Mode().IsRegular() && info.Mode().Perm()&0o077 == 0
}

// readHeader returns zeros for a file that has no header, or that is not to be trusted.
func readHeader(path string) header {
	file, _, err := openPrivate(path)
	if err != nil {
		return header{}
	}
	defer file.Close()

	var head header
	if err := binary.Read(file, binary.BigEndian, &head); err != nil {
		return header{}
	}
	return head
}

// fetchTime is when the fetch of the entry in place began. It is long ago when there is none.
func fetchTime(path string) time.Time { return readHeader(path).fetchTime() }

// A time in the future comes from a clock that was wrong, and must not keep the entry in place.
func (h header) fetchTime() time.Time {
	fetched := time.Unix(0, h.Fetched)
	if fetched.After(time.Now()) {
		return time.Time{}
	}
	return fetched
}
