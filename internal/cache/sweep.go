package cache

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"scw-inventory/internal/text"
)

// Only these are ever removed: the directory may be one that holds other things.
var ownFile = text.Pattern(`^\.?[0-9a-f]{64}\.fleet(\.lock|\d+)?$`)

// sweep removes the files that are no longer of use. What it cannot remove is left for next time.
func sweep(dir string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if !ownFile().MatchString(file.Name()) {
			continue
		}

		path := filepath.Join(dir, file.Name())
		info, err := file.Info()
		if err == nil && isStale(path, time.Since(info.ModTime())) {
			_ = os.Remove(path)
		}
	}
}

// isStale is true of an entry that has outlived the timeout it was stored with, and after an hour of
// a half-written file or of a lock that has no entry.
func isStale(path string, age time.Duration) bool {
	switch filepath.Ext(path) {
	case ".fleet":
		return age > readHeader(path).Timeout
	case ".lock":
		_, err := os.Stat(strings.TrimSuffix(path, ".lock"))
		return err != nil && age > time.Hour
	}
	return age > time.Hour
}
