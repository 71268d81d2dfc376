package settings

import "github.com/thresh/thresh/config"

// ObeysNoIndex reports whether a page that says noindex is skipped.
func ObeysNoIndex(p config.Politeness) bool { return p.Robots && (p.NoIndex == nil || *p.NoIndex) }

// ObeysNoFollow reports whether a link that says nofollow, or whose page does, is skipped.
func ObeysNoFollow(p config.Politeness) bool { return p.Robots && (p.NoFollow == nil || *p.NoFollow) }
