package reason

import (
	"fmt"
	"strings"
)

// words gives the English of each code. %s and %q stand for its arguments, and %v for its cause.
var words = map[Reason]string{
	Excluded:         "out of scope: matches scope.exclude",
	NotIncluded:      "out of scope: matches no scope.include",
	NotUnderSeed:     "out of scope: not under a seed's directory",
	TooDeep:          "too deep (scope.max_depth)",
	TooManyRedirects: "too many redirects: over %s (fetch.max_redirects)",
	SitemapsOff:      "a sitemap, and scope.sitemaps is off",
	IgnoredParam:     "it has a parameter in scope.ignore_params",
	Disallowed:       "disallowed by robots.txt",
	NoFollow:         "only linked from a nofollow page",
	NoFollowLink:     "only linked with rel=nofollow",
	Logout:           "a logout link, which would end the session of fetch.hosts",
	NoIndexPattern:   "learned rule: pages like %s are all noindex",
	OverBudget:       "trap: the host has used its budget of %s pages (scope.host_budget)",
	LongURL:          "trap: the URL is longer than %s bytes",
	RepeatedSegment:  "trap: the path repeats %q",
	TrapPattern:      "trap: pages like %s keep being empty or the same",
	UselessParam:     "learned rule: the parameter %q does not change the page",
	SuggestedParam:   "the parameter %q changed nothing on %s pages: consider it for scope.ignore_params",
	PrivateAddress:   "%s has a private or loopback address: name it in seeds or scope.include to allow it",

	HTTPStatus:        "HTTP %s %s",
	InvalidURL:        "not a valid URL: %s",
	BadCertificate:    "bad certificate (see fetch.ca_file): %s",
	NotHTTPS:          "the server does not speak https: try http",
	TLSMismatch:       "the server and thresh cannot agree on TLS: %s",
	DNS:               "DNS: %s",
	TimedOut:          "timed out (fetch.timeout)",
	ClosedEarly:       "the connection closed early",
	BrokenCompression: "broken compression: %s",
	BodyTooLarge:      "too large: over %s bytes (fetch.max_body)",
	EndlessBody:       "too large: the compressed body does not end",
	Fault:             "%s",

	NoIndex:           "noindex",
	Unsupported:       "unsupported type: %s",
	PageTooLarge:      "too large: more than %s %s",
	BadRedirect:       "redirect to %q: %s",
	RedirectLoop:      "a redirect loop",
	TemporaryRedirect: "a temporary redirect",
	Sitemap:           "a sitemap: its URLs were queued",
	BrokenSitemap:     "a sitemap, of which %s URLs were queued: %s",
	NotFoundPage:      `a "not found" page, served as if it were found`,
	Moved:             "moved for good",
	BlockPage:         "a block page (a bot challenge, login or placeholder) in place of pages: %q",
	Deadly:            "thresh died %s times while reading this page",
	NotRefreshed:      "not refreshed: %v",

	NeedsScripts:   "it seems to need JavaScript (--render auto)",
	ScriptHangs:    "a script kept the page busy (render.timeout)",
	TabCrashed:     "the page crashed its tab in the browser",
	BrowserFault:   "the browser could not show the page: %s",
	MissingPart:    "its scripts did not get %s: %v",
	TooManyParts:   "the page has used up its %s",
	StillLoading:   "no answer came in time (render.timeout)",
	MustWait:       "the host has asked to wait",
	ReadUnrendered: "read without its scripts, since %v",

	HostDown:    "the host is down: %v",
	AskedToWait: "the host asked to wait %s: %v",
	RobotsFault: "robots.txt: %v",

	NoText:         "a page has no text",
	VeryShort:      "very short texts must be equal",
	LowJaccard:     "jaccard is below its limit",
	HighHamming:    "fuzzy_hamming is above its limit",
	LowSimilarity:  "similarity is below the threshold",
	Protected:      "it is protected by dedup.keep or --no-dedup",
	OtherNames:     "they name different things: %q and %q",
	OtherSubject:   "one has %q in its address and its text, and the other has not",
	OwnProse:       "each has prose of its own",
	OtherFacts:     "their facts or figures differ",
	OtherSubjects:  "their titles name different things: %q and %q",
	OtherNumber:    "their titles differ in the number %s",
	OtherFigures:   "their tables differ in their numbers",
	OwnHeadline:    "each has its own headline and its own prose",
	SharedTemplate: "what they share is a template that other pages have too",
	TextOutside:    "each has prose of its own outside the main text",
}

// String returns the reason in words. Text that is no code is returned as it is, which is how the
// sentences of a format 1 store are shown.
func (r Reason) String() string {
	code, rest, _ := strings.Cut(string(r), separator)
	format, known := words[Reason(code)]
	if !known {
		return strings.ReplaceAll(string(r), separator, " ")
	}
	var args []any
	for range strings.Count(format, "%s") + strings.Count(format, "%q") {
		var arg string
		arg, rest, _ = strings.Cut(rest, separator)
		args = append(args, arg)
	}
	if strings.Contains(format, "%v") {
		args = append(args, Reason(rest))
	}
	return strings.TrimSpace(fmt.Sprintf(format, args...))
}
