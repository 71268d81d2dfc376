package reason

import "strings"

// Group describes all the skipped URLs whose reasons have one code.
type Group struct {
	Words   string
	Setting string // that lets them in, if there is one
}

var groups = map[Reason]Group{
	Excluded:         {Words: "excluded", Setting: "scope.exclude"},
	NotIncluded:      {Words: "not included", Setting: "scope.include"},
	NotUnderSeed:     {Words: "not under a seed's directory", Setting: "scope.include"},
	TooDeep:          {Words: "too deep", Setting: "scope.max_depth"},
	TooManyRedirects: {Words: "behind too many redirects", Setting: "fetch.max_redirects"},
	SitemapsOff:      {Words: "sitemaps that were not read", Setting: "scope.sitemaps"},
	IgnoredParam:     {Words: "with an ignored parameter"},
	Disallowed:       {Words: "disallowed by robots.txt", Setting: "politeness.robots"},
	NoFollow:         {Words: "only linked as nofollow", Setting: "politeness.nofollow"},
	NoIndex:          {Words: "marked noindex", Setting: "politeness.noindex"},
	NoIndexPattern:   {Words: "like pages that are all noindex", Setting: "politeness.noindex"},
	Logout:           {Words: "logout links"},
	OverBudget:       {Words: "over their host's budget", Setting: "scope.host_budget"},
	LongURL:          {Words: "trap: a very long URL", Setting: "frontier.traps"},
	RepeatedSegment:  {Words: "trap: a path that repeats itself", Setting: "frontier.traps"},
	TrapPattern:      {Words: "trap: like pages that keep being empty or the same", Setting: "frontier.traps"},
	UselessParam:     {Words: "with a parameter that changes nothing", Setting: "frontier.learn_params"},
	PrivateAddress:   {Words: "at a private or loopback address", Setting: "scope.include"},
	PageTooLarge:     {Words: "too large"},
	BodyTooLarge:     {Words: "too large", Setting: "fetch.max_body"},
	EndlessBody:      {Words: "with a compressed body that does not end"},
	Unsupported:      {Words: "of an unsupported type"},
	NeedsScripts:     {Words: "routes of an application in the browser", Setting: "render.mode"},
	FollowOnly:       {Words: "listings, whose links were followed (scope.follow_only)"},
	Sitemap:          {Words: "sitemaps, whose URLs were queued"},
}

// Group returns the description of all reasons with this one's code.
func (r Reason) Group() Group {
	code := r.Code()
	if group, ok := groups[code]; ok {
		return group
	}
	if sentence, ok := words[code]; ok && !strings.Contains(sentence, "%") {
		return Group{Words: sentence}
	}
	return Group{Words: strings.ReplaceAll(string(code), "-", " ")}
}
