// Package version names this build of thresh.
package version

import (
	"runtime/debug"
	"strings"
)

// String returns the version that Go stamped on the build, or "dev".
func String() string {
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
