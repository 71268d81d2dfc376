package reason

// The codes are stored, so their values never change. words.go shows the arguments of each.

// Why a URL was not fetched.
const (
	Excluded         Reason = "excluded"
	NotIncluded      Reason = "not-included"
	NotUnderSeed     Reason = "not-under-seed"
	TooDeep          Reason = "too-deep"
	TooManyRedirects Reason = "too-many-redirects"
	SitemapsOff      Reason = "sitemaps-off"
	IgnoredParam     Reason = "ignored-param"
	Disallowed       Reason = "disallowed"
	NoFollow         Reason = "nofollow"
	NoFollowLink     Reason = "nofollow-link"
	Logout           Reason = "logout"
	NoIndexPattern   Reason = "noindex-pattern"
	OverBudget       Reason = "over-budget"
	LongURL          Reason = "long-url"
	RepeatedSegment  Reason = "repeated-segment"
	TrapPattern      Reason = "trap-pattern"
	UselessParam     Reason = "useless-param"
	SuggestedParam   Reason = "suggested-param"
	PrivateAddress   Reason = "private-address"
)

// Why a request failed.
const (
	HTTPStatus        Reason = "http-status"
	InvalidURL        Reason = "invalid-url"
	BadCertificate    Reason = "bad-certificate"
	NotHTTPS          Reason = "not-https"
	TLSMismatch       Reason = "tls-mismatch"
	DNS               Reason = "dns"
	TimedOut          Reason = "timed-out"
	ClosedEarly       Reason = "closed-early"
	BrokenCompression Reason = "broken-compression"
	BodyTooLarge      Reason = "body-too-large"
	EndlessBody       Reason = "endless-body"

	// Fault carries the message of an error that has no code of its own.
	Fault Reason = "fault"
)

// Why a response gave no page.
const (
	NoIndex           Reason = "noindex"
	Unsupported       Reason = "unsupported"
	PageTooLarge      Reason = "page-too-large"
	BadRedirect       Reason = "bad-redirect"
	RedirectLoop      Reason = "redirect-loop"
	TemporaryRedirect Reason = "temporary-redirect"
	Sitemap           Reason = "sitemap"
	BrokenSitemap     Reason = "broken-sitemap"
	NotFoundPage      Reason = "not-found-page"
	Moved             Reason = "moved"
	BlockPage         Reason = "wall"
	Deadly            Reason = "deadly"
	NotRefreshed      Reason = "not-refreshed"
)

// Why a page was not rendered.
const (
	NeedsScripts   Reason = "needs-scripts"
	ScriptHangs    Reason = "script-hangs"
	TabCrashed     Reason = "tab-crashed"
	BrowserFault   Reason = "browser-fault"
	MissingPart    Reason = "missing-part"
	TooManyParts   Reason = "too-many-parts"
	StillLoading   Reason = "still-loading"
	MustWait       Reason = "must-wait"
	ReadUnrendered Reason = "read-unrendered"
)

// Why a host is paused.
const (
	HostDown    Reason = "host-down"
	AskedToWait Reason = "asked-to-wait"
	RobotsFault Reason = "robots-fault"
)

// Why a page is no copy of another.
const (
	NoText        Reason = "no-text"
	VeryShort     Reason = "very-short"
	LowJaccard    Reason = "low-jaccard"
	HighHamming   Reason = "high-hamming"
	LowSimilarity Reason = "low-similarity"
	Protected     Reason = "protected"
	OtherNames    Reason = "other-names"
	OtherSubject  Reason = "other-subject"
	OwnProse      Reason = "own-prose"
	OtherFacts    Reason = "other-facts"
	TextOutside   Reason = "text-outside"
)

// Why a page is no copy of another, in a store of format 1 until its pages are judged again.
const (
	OtherSubjects  Reason = "other-subjects"
	OtherNumber    Reason = "other-number"
	OtherFigures   Reason = "other-figures"
	OwnHeadline    Reason = "own-headline"
	SharedTemplate Reason = "shared-template"
)
