// Package version says which build this is.
package version

import (
	"runtime"
	"runtime/debug"
)

// Platform is what this build runs on, such as linux-amd64.
const Platform = runtime.GOOS + "-" + runtime.GOARCH

// stamped is set by a release build, with -ldflags -X.
var stamped string

// String is the release's version, else the one that the go command recorded, else "(devel)".
func String() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
