package reason

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// format1Sentences lists the English that store format 1 holds in place of codes. It describes
// stored data, so it never changes, however codes.go is reworded. The first match applies.
var format1Sentences = []struct {
	code     Reason
	sentence string
}{
	{NotRefreshed, "not refreshed: %v"},
	{HostDown, "the host is down: %v"},
	{AskedToWait, "the host asked to wait %s: %v"},
	{RobotsFault, "robots.txt: %v"},
	{Excluded, "out of scope: matches scope.exclude"},
	{NotIncluded, "out of scope: matches no scope.include"},
	{NotUnderSeed, "out of scope: not under a seed's directory"},
	{TooDeep, "too deep (scope.max_depth)"},
	{TooManyRedirects, "too many redirects: over %s (fetch.max_redirects)"},
	{SitemapsOff, "a sitemap, and scope.sitemaps is off"},
	{IgnoredParam, "it has a parameter in scope.ignore_params"},
	{Disallowed, "disallowed by robots.txt"},
	{NoFollow, "only linked from a nofollow page"},
	{OverBudget, "trap: the host has used its budget of %s pages (scope.host_budget)"},
	{LongURL, "trap: the URL is longer than %s bytes"},
	{RepeatedSegment, "trap: the path repeats %q"},
	{TrapPattern, "trap: pages like %s keep being empty or the same"},
	{UselessParam, "learned rule: the parameter %q does not change the page"},
	{PrivateAddress, "%s has a private or loopback address: name it in seeds or scope.include to allow it"},
	{HTTPStatus, "HTTP %s %s"},
	{InvalidURL, "not a valid URL: %s"},
	{BadCertificate, "bad certificate (see fetch.ca_file): %s"},
	{NotHTTPS, "the server does not speak https: try http"},
	{DNS, "DNS: %s"},
	{TimedOut, "timed out (fetch.timeout)"},
	{ClosedEarly, "the connection closed early"},
	{BrokenCompression, "broken compression: %s"},
	{BodyTooLarge, "too large: over %s bytes (fetch.max_body)"},
	{EndlessBody, "too large: the compressed body does not end"},
	{NoIndex, "noindex"},
	{Unsupported, "unsupported type: %s"},
	{BadRedirect, "redirect to %q: %s"},
	{RedirectLoop, "a redirect loop"},
	{TemporaryRedirect, "a temporary redirect"},
	{Sitemap, "a sitemap: its URLs were queued"},
	{BrokenSitemap, "a sitemap, of which %s URLs were queued: %s"},
	{Deadly, "thresh died %s times while reading this page"},
	{NoText, "a page has no text"},
	{VeryShort, "very short texts must be equal"},
	{LowJaccard, "jaccard is below its limit"},
	{HighHamming, "fuzzy_hamming is above its limit"},
	{LowSimilarity, "similarity is below the threshold"},
	{Protected, "it is protected by dedup.keep or --no-dedup"},
	{OtherSubjects, "their titles name different things: %q and %q"},
	{OtherNumber, "their titles differ in the number %s"},
	{OtherFigures, "their tables differ in their numbers"},
	{OwnHeadline, "each has its own headline and its own prose"},
	{SharedTemplate, "what they share is a template that other pages have too"},
	{TextOutside, "each has much prose of its own outside the main text"},
}

// format1Patterns holds a pattern for each of the sentences. Its groups are named for their verbs.
var format1Patterns = sync.OnceValue(func() []*regexp.Regexp {
	groups := strings.NewReplacer("%s", `(?P<s>.*?)`, "%q", `(?P<q>"(?:[^"\\]|\\.)*")`, "%v", `(?P<v>.*)`)
	var patterns []*regexp.Regexp
	for _, s := range format1Sentences {
		patterns = append(patterns, regexp.MustCompile(`(?s)^`+groups.Replace(regexp.QuoteMeta(s.sentence))+`$`))
	}
	return patterns
})

// FromFormat1 returns the reason that a sentence of store format 1 stands for.
func FromFormat1(sentence string) Reason {
	if sentence == "" {
		return ""
	}
	for i, pattern := range format1Patterns() {
		if match := pattern.FindStringSubmatch(sentence); match != nil {
			return withArguments(format1Sentences[i].code, pattern.SubexpNames(), match)
		}
	}
	return Fault.With(sentence)
}

func withArguments(r Reason, verbs, match []string) Reason {
	for i, arg := range match {
		switch verbs[i] {
		case "s":
			r = r.With(arg)
		case "q":
			unquoted, _ := strconv.Unquote(arg) // the pattern takes only what is quoted
			r = r.With(unquoted)
		case "v":
			r = r.Because(FromFormat1(arg))
		}
	}
	return r
}
