package weburl

import "regexp"

var logoutLink = regexp.MustCompile(`(?i)[/=?&:](?:user)?(?:log|sign)[_-]?(?:out|off)(?:\.(?:php|aspx?|jsp|do|action|cgi))?/?(?:$|[?&=])`)

// IsLogout reports whether asking for a URL is likely to end a session.
func IsLogout(address string) bool { return logoutLink.MatchString(Path(address)) }
