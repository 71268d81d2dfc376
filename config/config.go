// Package config reads and checks thresh's settings. The keys are described in docs/configuration.md.
package config

import "time"

// Config holds every setting. Start from [Default] or [Load]; the zero value is not valid.
type Config struct {
	Seeds      []string   `yaml:"seeds"`
	SeedFiles  []string   `yaml:"seed_files"`
	Scope      Scope      `yaml:"scope"`
	Politeness Politeness `yaml:"politeness"`
	Frontier   Frontier   `yaml:"frontier"`
	Refresh    Refresh    `yaml:"refresh"`
	Fetch      Fetch      `yaml:"fetch"`
	Render     Render     `yaml:"render"`
	Extract    Extract    `yaml:"extract"`
	Text       Text       `yaml:"text"`
	Dedup      Dedup      `yaml:"dedup"`
	Store      Store      `yaml:"store"`
	Passages   Passages   `yaml:"passages"`
	Sync       Sync       `yaml:"sync"`

	given map[string]string // where each key was given
}

// Given reports whether the user named a key such as "dedup.threshold", in the file or through
// [Config.Set]. A store's remembered settings beat the defaults, but not what was given.
func (c *Config) Given(key string) bool {
	_, ok := c.given[key]
	return ok
}

// Scope says which URLs a crawl fetches.
type Scope struct {
	Include      []string `yaml:"include"`       // URL patterns; empty means each seed's host, port and directory
	Exclude      []string `yaml:"exclude"`       // URL patterns; they beat Include
	FollowOnly   []string `yaml:"follow_only"`   // URL patterns of pages whose links are followed, and that are not stored
	MaxDepth     int      `yaml:"max_depth"`     // links from a seed; 0 is seeds only, -1 is no limit
	MaxPages     int      `yaml:"max_pages"`     // pages in the store; 0 is no limit
	HostBudget   int      `yaml:"host_budget"`   // pages on one host; 0 is no limit
	IgnoreParams []string `yaml:"ignore_params"` // query parameters to drop from every URL
	Sitemaps     bool     `yaml:"sitemaps"`      // read the sitemaps that robots.txt names, or else /sitemap.xml
}

// Politeness says how hard one host is pressed.
type Politeness struct {
	Delay      time.Duration `yaml:"delay"`       // between request starts on one host
	PerHost    int           `yaml:"per_host"`    // requests in flight on one host
	Robots     bool          `yaml:"robots"`      // obey robots.txt, robots meta tags and X-Robots-Tag
	NoIndex    *bool         `yaml:"noindex"`     // false keeps the pages that say noindex; nil follows Robots
	NoFollow   *bool         `yaml:"nofollow"`    // false follows the links that say nofollow; nil follows Robots
	RobotsTTL  time.Duration `yaml:"robots_ttl"`  // how long a robots.txt is trusted
	MaxWait    time.Duration `yaml:"max_wait"`    // how long a crawl with nothing else to do waits for a paused host
	Retries    int           `yaml:"retries"`     // further tries after a passing fault
	RetryDelay time.Duration `yaml:"retry_delay"` // before the first retry; doubles with each
}

// Refresh says when a refresh believes that a stored page is gone.
type Refresh struct {
	MaxLoss float64 `yaml:"max_loss"` // the share of a host's pages past which losses are held
	Grace   int     `yaml:"grace"`    // refreshes in a row after which a page that cannot be read is lost
}

// Frontier tunes the queue.
type Frontier struct {
	ExpectedURLs int           `yaml:"expected_urls"` // sizes the Bloom filter; more URLs cost time, never pages
	Lease        time.Duration `yaml:"lease"`         // how long a silent worker keeps its hosts
	Traps        bool          `yaml:"traps"`         // skip URLs that look like crawler traps
	LearnParams  bool          `yaml:"learn_params"`  // learn which query parameters change nothing
}

// Fetch says how requests are made.
type Fetch struct {
	Workers      int           `yaml:"workers"`       // requests in flight over all hosts
	Timeout      time.Duration `yaml:"timeout"`       // for one request, body included
	MaxBody      Bytes         `yaml:"max_body"`      // after decompression
	MaxRedirects int           `yaml:"max_redirects"` // hops in one chain
	UserAgent    string        `yaml:"user_agent"`    // empty means thresh and its version
	Proxy        string        `yaml:"proxy"`         // empty means HTTP_PROXY, HTTPS_PROXY and NO_PROXY
	CAFile       string        `yaml:"ca_file"`       // PEM certificates trusted beside the system's
	Cookies      bool          `yaml:"cookies"`       // send back the cookies that a site sets
	Hosts        []Host        `yaml:"hosts"`
}

// Host holds what is sent to one host and to no other.
type Host struct {
	Host        string            `yaml:"host"` // a name or address, with or without a port; http:// before it lets all this go unencrypted
	Headers     map[string]string `yaml:"headers"`
	User        string            `yaml:"user"`         // for LoginForm, or else for basic authentication
	PasswordEnv string            `yaml:"password_env"` // the environment variable that holds User's password
	BearerEnv   string            `yaml:"bearer_env"`   // the environment variable that holds a bearer token
	CookieEnv   string            `yaml:"cookie_env"`   // the environment variable that holds a Cookie header

	LoginForm      string            `yaml:"login_form"`   // the URL of a page whose form takes User and the password
	LoginCheck     string            `yaml:"login_check"`  // the URL of a page that needs the login; empty looks for one
	LoginFields    map[string]string `yaml:"login_fields"` // further values for the form, by name
	LoginSelectors LoginSelectors    `yaml:"login_selectors"`
}

// LoginSelectors holds CSS selectors for the parts of a login form. An empty one leaves its part to be guessed.
type LoginSelectors struct {
	Form     string `yaml:"form"`
	User     string `yaml:"user"`
	Password string `yaml:"password"`
	Button   string `yaml:"button"`
}

// Render says which pages are shown in a browser before they are read.
type Render struct {
	Mode    string        `yaml:"mode"`     // "never", "auto" or "always"
	Browser string        `yaml:"browser"`  // the program of Chromium or Chrome; empty looks in the usual places
	Timeout time.Duration `yaml:"timeout"`  // for one page
	WaitFor string        `yaml:"wait_for"` // CSS selector of an element that shows a page to be ready
	Tabs    int           `yaml:"tabs"`     // pages rendered at once
}

// Extract overrides how a page's main text is found.
type Extract struct {
	Content string `yaml:"content"` // CSS selector of the main text
	Remove  string `yaml:"remove"`  // CSS selector of what is never main text
	Sites   []Site `yaml:"sites"`

	// Fields gives, by name, a CSS selector of an element's text, or with @name of its attribute.
	Fields map[string]string `yaml:"fields"`
}

// Site holds the selectors for the pages that match a URL pattern. The first match applies.
type Site struct {
	Match   string `yaml:"match"`
	Content string `yaml:"content"`
	Remove  string `yaml:"remove"`
}

// Text says how text becomes terms. Search stems each page in its own language, unless Stemmer is set.
type Text struct {
	Language  string     `yaml:"language"`   // picks the stop list and the stemmer
	StopWords []string   `yaml:"stop_words"` // nil is the language's list; empty is no stop words
	Stemmer   string     `yaml:"stemmer"`    // empty is the language's; "none"; or another language
	Synonyms  [][]string `yaml:"synonyms"`   // groups of words that compare as one
}

// Dedup says what counts as a duplicate, and which copy is kept.
type Dedup struct {
	Method          string   `yaml:"method"`            // "verified", "minhash" or "fuzzy-hamming"
	Threshold       float64  `yaml:"threshold"`         // least similarity of a duplicate
	MinJaccard      float64  `yaml:"min_jaccard"`       // 0 follows from Threshold
	MaxFuzzyHamming float64  `yaml:"max_fuzzy_hamming"` // 0 follows from Threshold
	Shingle         string   `yaml:"shingle"`           // "2 words", "9 chars" or "3 stop-words"
	Titles          bool     `yaml:"titles"`            // keep look-alikes that differ only by name
	LookAlikes      string   `yaml:"look_alikes"`       // keep, or drop to let the gates alone decide
	Prefer          []string `yaml:"prefer"`            // URL patterns, best first
	Keep            []string `yaml:"keep"`              // URL patterns that are never dropped
}

// Store says where results go.
type Store struct {
	Data    string `yaml:"data"`     // the folder of the SQLite store
	DB      string `yaml:"db"`       // a postgres:// URL; it beats Data
	Bodies  bool   `yaml:"bodies"`   // keep each body as received
	MinFree Bytes  `yaml:"min_free"` // a run stops when the data folder's disk has less
}

// Passages says how an export cuts pages.
type Passages struct {
	MaxChars int `yaml:"max_chars"` // of a passage's Markdown
}

// Sync names the index of a search engine that is kept equal to the export.
type Sync struct {
	Engine string `yaml:"engine"` // "meilisearch", "opensearch" or "elasticsearch"
	URL    string `yaml:"url"`    // of its server
	Index  string `yaml:"index"`
	KeyEnv string `yaml:"key_env"` // the environment variable that holds its key, or user:password
	Unit   string `yaml:"unit"`    // "passages" or "pages"
}

// Bytes is a size. In YAML it is a number of bytes, or a number and a unit such as 20MB or 512KiB.
type Bytes int64

// Default returns the settings that apply when nothing is given.
func Default() Config {
	return Config{
		Scope: Scope{MaxDepth: -1, HostBudget: 1_000_000, Sitemaps: true},
		Politeness: Politeness{
			Delay: 500 * time.Millisecond, PerHost: 2, Robots: true, RobotsTTL: 24 * time.Hour,
			MaxWait: 10 * time.Minute, Retries: 3, RetryDelay: time.Second,
		},
		Frontier: Frontier{ExpectedURLs: 1_000_000, Lease: time.Minute, Traps: true, LearnParams: true},
		Refresh:  Refresh{MaxLoss: 0.15, Grace: 3},
		Fetch:    Fetch{Workers: 64, Timeout: 30 * time.Second, MaxBody: 32 << 20, MaxRedirects: 10, Cookies: true},
		Render:   Render{Mode: "never", Timeout: 20 * time.Second, Tabs: 4},
		Text:     Text{Language: "english"},
		Dedup:    Dedup{Method: "verified", Threshold: 0.85, Shingle: "2 words", Titles: true, LookAlikes: "keep"},
		Store:    Store{Data: "thresh-data", Bodies: true, MinFree: 64 << 20},
		Passages: Passages{MaxChars: 2000},
		Sync:     Sync{Index: "thresh", Unit: "passages"},
	}
}
