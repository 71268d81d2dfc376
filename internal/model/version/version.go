// Package version names this build of thresh.
package version

import (
	"runtime/debug"
	"strings"
)

// released is set by the linker in a release.
var released string

// String returns the version of a release, or the one that Go stamped on the build, or "dev".
func String() string {
	if released != "" {
		return released
	}
	const module = "github.com/thresh/thresh"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if version, ok := strings.CutPrefix(m.Version, "v"); ok && m.Path == module {
				return version
			}
		}
	}
	return "dev"
}
