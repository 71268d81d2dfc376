package read

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// The parts of a Link header (RFC 8288, section 3). Commas and semicolons may stand inside the angle
// brackets and the quotes, so the header cannot simply be split at them.
var (
	linkTarget    = regexp.MustCompile(`^[\s,]*<([^>]*)>`)
	linkParameter = regexp.MustCompile(`^\s*;\s*([^\s=;,]*)\s*(?:=\s*(?:"((?:[^"\\]|\\.)*)"|([^;,]*)))?`)
)

// headerLinks returns the first reference that the Link headers name as canonical, or "", and those of translations.
func headerLinks(header http.Header) (canonical string, translations []string) {
	for _, rest := range header.Values("Link") {
		if lower := strings.ToLower(rest); !strings.Contains(lower, "canonical") && !strings.Contains(lower, "hreflang") {
			continue // Most only name what to preload.
		}
		for {
			target := linkTarget.FindStringSubmatch(rest)
			if target == nil {
				break
			}
			var parameters map[string]string
			parameters, rest = cutLinkParameters(rest[len(target[0]):])
			if parameters["anchor"] != "" { // It is about another page.
				continue
			}
			ref, relations := strings.TrimSpace(target[1]), strings.Fields(strings.ToLower(parameters["rel"]))
			if canonical == "" && slices.Contains(relations, "canonical") {
				canonical = ref
			}
			if parameters["hreflang"] != "" && slices.Contains(relations, "alternate") {
				translations = append(translations, ref)
			}
		}
	}
	return canonical, translations
}

// cutLinkParameters returns the parameters that s starts with. Of a repeated one, the first counts.
func cutLinkParameters(s string) (parameters map[string]string, rest string) {
	parameters = map[string]string{}
	for {
		m := linkParameter.FindStringSubmatch(s)
		if m == nil {
			return parameters, s
		}
		name := strings.ToLower(m[1])
		if _, seen := parameters[name]; !seen {
			parameters[name] = m[2] + m[3]
		}
		s = s[len(m[0]):]
	}
}

var languageTag = regexp.MustCompile(`^[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8})*$`)

// headerLanguage returns the tag in Content-Language, or "" unless it names exactly one language.
func headerLanguage(header http.Header) string {
	return languageTag.FindString(strings.Trim(strings.Join(header.Values("Content-Language"), ","), ", \t"))
}
