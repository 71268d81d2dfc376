package reason

// words gives the English of each code.
var words = map[Reason]string{}

// define adds a code. It is stored, so it never changes. In its English, %s and %q stand for its
// arguments, and %v for its cause.
func define(code Reason, english string) Reason {
	words[code] = english
	return code
}

// Why a URL was not fetched.
var (
	Excluded         = define("excluded", "out of scope: matches scope.exclude")
	NotIncluded      = define("not-included", "out of scope: matches no scope.include")
	NotUnderSeed     = define("not-under-seed", "out of scope: not under a seed's directory")
	TooDeep          = define("too-deep", "too deep (scope.max_depth)")
	TooManyRedirects = define("too-many-redirects", "too many redirects: over %s (fetch.max_redirects)")
	SitemapsOff      = define("sitemaps-off", "a sitemap, and scope.sitemaps is off")
	IgnoredParam     = define("ignored-param", "it has a parameter in scope.ignore_params")
	Disallowed       = define("disallowed", "disallowed by robots.txt")
	NoFollow         = define("nofollow", "only linked from a nofollow page")
	NoFollowLink     = define("nofollow-link", "only linked with rel=nofollow")
	Logout           = define("logout", "a logout link, which would end the session of fetch.hosts")
	NoIndexPattern   = define("noindex-pattern", "learned rule: pages like %s are all noindex")
	OverBudget       = define("over-budget", "trap: the host has used its budget of %s pages (scope.host_budget)")
	LongURL          = define("long-url", "trap: the URL is longer than %s bytes")
	RepeatedSegment  = define("repeated-segment", "trap: the path repeats %q")
	TrapPattern      = define("trap-pattern", "trap: pages like %s keep being empty or the same")
	UselessParam     = define("useless-param", "learned rule: the parameter %q does not change the page")
	SuggestedParam   = define("suggested-param", "the parameter %q changed nothing on %s pages: consider it for scope.ignore_params")
	FilterParam      = define("filter-param", "learned rule: the parameter %q only filters or reorders what its listing already leads to")
	SameView         = define("same-view", "a listing that was also found with these parameters in another order")
	PrivateAddress   = define("private-address", "%s has a private or loopback address: name it in seeds or scope.include to allow it")
)

// Guess marks a queued URL that nothing has named.
var Guess = define("guess", "sitemaps are often here")

// Why a request failed.
var (
	HTTPStatus        = define("http-status", "HTTP %s %s")
	InvalidURL        = define("invalid-url", "not a valid URL: %s")
	BadCertificate    = define("bad-certificate", "bad certificate (see fetch.ca_file): %s")
	NotHTTPS          = define("not-https", "the server does not speak https: try http")
	TLSMismatch       = define("tls-mismatch", "the server and thresh cannot agree on TLS: %s")
	DNS               = define("dns", "DNS: %s")
	TimedOut          = define("timed-out", "timed out (fetch.timeout)")
	ClosedEarly       = define("closed-early", "the connection closed early")
	BrokenCompression = define("broken-compression", "broken compression: %s")
	BodyTooLarge      = define("body-too-large", "too large: over %s bytes (fetch.max_body)")
	EndlessBody       = define("endless-body", "too large: the compressed body does not end")

	// Fault carries the message of an error that has no code of its own.
	Fault = define("fault", "%s")
)

// Why a response gave no page.
var (
	NoIndex           = define("noindex", "noindex")
	FollowOnly        = define("follow-only", "its links were followed, and it is not stored (scope.follow_only)")
	Unsupported       = define("unsupported", "unsupported type: %s")
	PageTooLarge      = define("page-too-large", "too large: more than %s %s")
	BadRedirect       = define("bad-redirect", "redirect to %q: %s")
	RedirectLoop      = define("redirect-loop", "a redirect loop")
	TemporaryRedirect = define("temporary-redirect", "a temporary redirect")
	Sitemap           = define("sitemap", "a sitemap: its URLs were queued")
	BrokenSitemap     = define("broken-sitemap", "a sitemap, of which %s URLs were queued: %s")
	NotFoundPage      = define("not-found-page", `a "not found" page, served as if it were found`)
	Moved             = define("moved", "moved for good")
	BlockPage         = define("wall", "a block page (a bot challenge, login or placeholder) in place of pages: %q")
	Deadly            = define("deadly", "thresh died %s times while reading this page")
	NotRefreshed      = define("not-refreshed", "not refreshed: %v")
)

// Why an answer is held.
var (
	Blank         = define("blank", "a page without text")
	SharedText    = define("shared-text", "a text that other pages got too")
	RedirectEnded = define("redirect-ended", "the seed no longer redirects, and has another text")
	SharedNews    = define("shared-news", "held: stored pages got the same answer in place of their own")
	OnTrial       = define("on-trial", "held: only a redirect that is held leads to it")
	ManyLosses    = define("many-losses", "too many at once (refresh.max_loss)")
	SeedLost      = define("seed-lost", "their seed is lost")
)

// Why a page was not rendered.
var (
	NeedsScripts   = define("needs-scripts", "it seems to need JavaScript (--render auto)")
	ScriptHangs    = define("script-hangs", "a script kept the page busy (render.timeout)")
	TabCrashed     = define("tab-crashed", "the page crashed its tab in the browser")
	BrowserFault   = define("browser-fault", "the browser could not show the page: %s")
	ReplyRefused   = define("reply-refused", "the browser refused the reply: %s")
	MissingPart    = define("missing-part", "its scripts did not get %s: %v")
	TooManyParts   = define("too-many-parts", "the page has used up its %s")
	StillLoading   = define("still-loading", "no answer came in time (render.timeout)")
	MustWait       = define("must-wait", "the host has asked to wait")
	ReadUnrendered = define("read-unrendered", "read without its scripts, since %v")
)

// Why a login has failed.
var (
	LoginFailed    = define("login-failed", "could not log in: %v")
	LoginRefused   = define("login-refused", "%v. Check user and password_env; the password is not tried again in this run")
	FormAgain      = define("form-again", "the site showed the form again")
	LoginUnproven  = define("login-unproven", "no page looks different after it. Check user and password_env, or name a page that needs the login in login_check")
	NoLoginPage    = define("no-login-page", "login_form: %v")
	NoLoginForm    = define("no-login-form", "login_form shows no form with a password field (see login_selectors). If a script makes the form, use cookie_env")
	ManyLoginForms = define("many-login-forms", "login_form shows several forms with a password field: name one in login_selectors.form")
	NoLoginField   = define("no-login-field", "a field of the form was not found: name it in login_selectors.%s")
	LoginByGet     = define("login-by-get", "the form is not sent by POST, and would put the password into a URL. If a script sends it, use cookie_env")
	LoginElsewhere = define("login-elsewhere", "the login leads to %s, and the password goes only to the origin of login_form")
	EndsSession    = define("ends-session", "asking for it ends the session: add it to scope.exclude")
)

// Why a host is paused.
var (
	HostDown    = define("host-down", "the host is down: %v")
	AskedToWait = define("asked-to-wait", "the host asked to wait %s: %v")
	RobotsFault = define("robots-fault", "robots.txt: %v")
)

// Why a page is no copy of another.
var (
	NoText        = define("no-text", "a page has no text")
	VeryShort     = define("very-short", "very short texts must be equal")
	LowJaccard    = define("low-jaccard", "jaccard is below its limit")
	HighHamming   = define("high-hamming", "fuzzy_hamming is above its limit")
	LowSimilarity = define("low-similarity", "similarity is below the threshold")
	Protected     = define("protected", "it is protected by dedup.keep or --no-dedup")
	OtherValue    = define("other-value", "a value differs: %s / %s")
	Swapped       = define("swapped", "a word is swapped throughout: %s / %s")
	OtherWord     = define("other-word", "a word differs where it counts: %s / %s")
	OwnSentence   = define("own-sentence", "each has its own sentence: %s / %s")
	OwnContent    = define("own-content", "each has content of its own: %s / %s")
	OtherNames    = define("other-names", "they name different things: %q and %q")
	UnreadPart    = define("unread-part", "they may differ in a part that could not be read")
)

// Why a page is no copy of another, in the store of an earlier release until its pages are judged again.
var (
	OtherSubject   = define("other-subject", "one has %q in its address and its text, and the other has not")
	OwnProse       = define("own-prose", "each has prose of its own")
	OtherFacts     = define("other-facts", "their facts or figures differ")
	TextOutside    = define("text-outside", "each has prose of its own outside the main text")
	OtherSubjects  = define("other-subjects", "their titles name different things: %q and %q")
	OtherNumber    = define("other-number", "their titles differ in the number %s")
	OtherFigures   = define("other-figures", "their tables differ in their numbers")
	OwnHeadline    = define("own-headline", "each has its own headline and its own prose")
	SharedTemplate = define("shared-template", "what they share is a template that other pages have too")
)

// Why a page is kept rather than its copy.
var (
	Readable       = define("readable", "the copy could not be read at the last refresh")
	Preferred      = define("preferred", "it comes first in dedup.prefer")
	NamedCanonical = define("named-canonical", "a copy names it as rel=canonical")
	OwnCanonical   = define("own-canonical", "it names itself as rel=canonical")
	NoArchive      = define("no-archive", "the copy is an archive that shows it")
	InItsLanguage  = define("in-its-language", "the copy's locale is not the language of its text")
	IsHTML         = define("is-html", "it is HTML")
	OnHTTPS        = define("on-https", "it is on https")
	NoQuery        = define("no-query", "its URL has no query")
	NewerVersion   = define("newer-version", "it is of a newer version")
	ShorterURL     = define("shorter-url", "its URL is shorter")
	SortsFirst     = define("sorts-first", "its URL sorts first")
	NoVersion      = define("no-version", "its URL has no version")
)
