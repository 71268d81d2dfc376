package frontier

import "github.com/thresh/thresh/internal/protocol/scope"

// Scope says which canonical URLs belong to a crawl. It is not safe for concurrent use.
type Scope struct{ scope scope.Scope }

// NewScope returns the scope of the URLs that match an include pattern and no exclude pattern.
// With no include patterns it takes the directories given to [Scope.Add].
func NewScope(include, exclude []string) (*Scope, error) {
	s, err := scope.New(include, exclude)
	if err != nil {
		return nil, err
	}
	return &Scope{scope: *s}, nil
}

// Add takes in a seed's host, port and directory, over http and https, with and without "www.".
// It reports whether that directory is new.
func (s *Scope) Add(seed string) bool { return s.scope.Add(seed) }

// Check returns why a URL is out of scope, or "" when it is in.
func (s *Scope) Check(url string) (reason string) { return s.scope.Check(url).String() }

// String describes the scope in one line.
func (s *Scope) String() string { return s.scope.String() }
