package robots

import "strings"

// Agent is the name by which robots.txt, meta tags and headers address thresh.
const Agent = "thresh"

// Directives reads the value of a robots meta tag or an X-Robots-Tag header. Directives that
// follow another crawler's name, as in "otherbot: noindex", do not apply.
func Directives(value string) (noIndex, noFollow bool) {
	forUs := true
	for part := range strings.SplitSeq(strings.ToLower(value), ",") {
		if name, rest, ok := strings.Cut(part, ":"); ok {
			name = strings.TrimSpace(name)
			if takesValue(name) {
				continue
			}
			forUs = name == Agent || name == "*"
			part = rest
		}
		if !forUs {
			continue
		}
		for word := range strings.FieldsSeq(strings.ReplaceAll(part, ";", " ")) {
			noIndex = noIndex || word == "noindex" || word == "none"
			noFollow = noFollow || word == "nofollow" || word == "none"
		}
	}
	return noIndex, noFollow
}

// takesValue reports whether what stands before a colon is a directive, or a part of its date, and
// not a crawler's name.
func takesValue(name string) bool {
	return strings.HasPrefix(name, "max-") || name == "unavailable_after" || strings.Contains(name, " ")
}
