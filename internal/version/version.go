// Package version says which build this is.
package version

import "runtime/debug"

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
