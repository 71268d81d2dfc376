package read

import (
	"cmp"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read/html"
)

// selectors holds the user's CSS selectors for all pages, and for each of extract.sites.
type selectors struct {
	general html.Selectors
	sites   weburl.Patterns
	bySite  []html.Selectors
}

func newSelectors(settings config.Extract) (*selectors, error) {
	general, err := html.NewSelectors(settings.Content, settings.Remove)
	if err == nil {
		general, err = general.WithFields(settings.Fields)
	}
	if err != nil {
		return nil, err
	}
	s := &selectors{general: general}
	for _, site := range settings.Sites {
		pattern, err := weburl.Compile(site.Match)
		if err != nil {
			return nil, err
		}
		own, err := html.NewSelectors(cmp.Or(site.Content, settings.Content), either(site.Remove, settings.Remove))
		if err == nil {
			own, err = own.WithFields(settings.Fields)
		}
		if err != nil {
			return nil, err
		}
		s.sites = append(s.sites, pattern...)
		s.bySite = append(s.bySite, own)
	}
	return s, nil
}

func (s *selectors) forURL(url string) html.Selectors {
	if i := s.sites.Index(url); i >= 0 {
		return s.bySite[i]
	}
	return s.general
}

// either joins two CSS selectors, of which any may be empty.
func either(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + ", " + b
}

// HasContentSelector reports whether the user has said where the main text of a URL is.
func (r *Reader) HasContentSelector(url string) bool { return r.selectors.forURL(url).HasContent() }
