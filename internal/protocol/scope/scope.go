// Package scope says which canonical URLs belong to a crawl.
package scope

import (
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// shown is how many directories or patterns a description names.
const shown = 5

// Scope is not safe for concurrent use.
type Scope struct {
	include, exclude weburl.Patterns
	patterns         []string

	// Hashes stand for the seeds' directories and hosts, so that a million of them take little room.
	directories, hosts map[uint64]struct{}
	first              []string
	lengths            map[int]bool // of the directories, so that a URL is not hashed again at each slash
}

// New returns the scope of the URLs that match an include pattern and no exclude pattern.
// With no include patterns it takes the directories given to [Scope.Add].
func New(include, exclude []string) (*Scope, error) {
	s := &Scope{patterns: include, directories: map[uint64]struct{}{}, hosts: map[uint64]struct{}{}, lengths: map[int]bool{}}
	var err error
	if s.include, err = weburl.Compile(include...); err != nil {
		return nil, err
	}
	if s.exclude, err = weburl.Compile(exclude...); err != nil {
		return nil, err
	}
	return s, nil
}

// site returns url without what the default scope disregards: the scheme and "www.".
func site(url string) string {
	_, rest, _ := strings.Cut(url, "://")
	return strings.TrimPrefix(rest, "www.")
}

// Add takes in a seed's host, port and directory, over http and https, with and without "www.".
// It reports whether that directory is new.
func (s *Scope) Add(seed string) bool {
	s.hosts[xxh3.HashString(site(weburl.Origin(seed)))] = struct{}{}
	if s.Holds(seed) {
		return false
	}
	directory := site(weburl.Directory(seed))
	s.directories[xxh3.HashString(directory)] = struct{}{}
	s.lengths[len(directory)] = true
	if len(s.first) < shown {
		s.first = append(s.first, directory)
	}
	return true
}

// Holds reports whether a URL is in the directory of a seed.
func (s *Scope) Holds(url string) bool {
	directory := site(weburl.Directory(url))
	for i := range len(directory) {
		if directory[i] == '/' && s.lengths[i+1] {
			if _, ok := s.directories[xxh3.HashString(directory[:i+1])]; ok {
				return true
			}
		}
	}
	return false
}

// Check returns why a URL is out of scope, or "" when it is in.
func (s *Scope) Check(url string) reason.Reason {
	switch {
	case s.exclude.Index(url) >= 0:
		return reason.Excluded
	case len(s.include) > 0 && s.include.Index(url) < 0:
		return reason.NotIncluded
	case len(s.include) == 0 && !s.Holds(url):
		return reason.NotUnderSeed
	}
	return ""
}

// CheckSitemap is [Scope.Check] for a sitemap, which may lie on any host.
func (s *Scope) CheckSitemap(url string) reason.Reason {
	if s.exclude.Index(url) >= 0 {
		return reason.Excluded
	}
	return ""
}

// CheckHost is [Scope.Check], but lets all of a seed's host pass, and all of a host whose front page is in scope.
func (s *Scope) CheckHost(url string) reason.Reason {
	if s.IsOnSeedHost(url) || s.Check(weburl.Origin(url)+"/") == "" {
		return ""
	}
	return s.Check(url)
}

// IsOnSeedHost reports whether a URL has the host and port of a seed, with or without "www.".
func (s *Scope) IsOnSeedHost(url string) bool {
	_, found := s.hosts[xxh3.HashString(site(weburl.Origin(url)))]
	return found
}

// String describes the scope in one line.
func (s *Scope) String() string {
	names, total := s.first, len(s.directories)
	if len(s.include) > 0 {
		names, total = s.patterns[:min(shown, len(s.patterns))], len(s.patterns)
	}
	text := strings.Join(names, ", ")
	if total > len(names) {
		text += fmt.Sprintf(" and %d more", total-len(names))
	}
	if len(s.exclude) > 0 {
		text += ", less scope.exclude"
	}
	return text
}
