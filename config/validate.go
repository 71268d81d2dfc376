package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/http/httpguts"

	"github.com/thresh/thresh/internal/protocol/seeds"
	"github.com/thresh/thresh/internal/protocol/selector"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/textproc"
)

// checker keeps the first mistake.
type checker struct {
	given map[string]string
	first error
}

func (v *checker) check(key string, err error) {
	if err != nil && v.first == nil {
		name, _, _ := strings.Cut(key, "[")
		v.first = &Error{Place: cmp.Or(v.given[key], v.given[name]), Key: name, Err: err}
	}
}

func between[T cmp.Ordered](value, least, most T) error {
	if isWithin := least <= value && value <= most; !isWithin { // which .nan is not
		return fmt.Errorf("%v is not between %v and %v", value, least, most)
	}
	return nil
}

func each[T any](v *checker, key string, items []T, check func(T) error) {
	for i, item := range items {
		v.check(fmt.Sprintf("%s[%d]", key, i), check(item))
	}
}

func errorOf[T any](_ T, err error) error { return err }

// Validate returns the first mistake in the settings, as an [*Error].
func (c *Config) Validate() error {
	const many = 1<<31 - 1
	const day = 24 * time.Hour
	v := &checker{given: c.given}
	each(v, "seeds", c.Seeds, func(seed string) error { return errorOf(seeds.Parse(seed, weburl.Resolver{})) })
	each(v, "scope.include", c.Scope.Include, pattern)
	each(v, "scope.exclude", c.Scope.Exclude, pattern)
	each(v, "scope.follow_only", c.Scope.FollowOnly, pattern)
	v.check("scope.max_depth", between(c.Scope.MaxDepth, -1, many))
	v.check("scope.max_pages", between(c.Scope.MaxPages, 0, many))
	v.check("scope.host_budget", between(c.Scope.HostBudget, 0, many))
	v.check("politeness.delay", between(c.Politeness.Delay, 0, day))
	v.check("politeness.per_host", between(c.Politeness.PerHost, 1, 256))
	v.check("politeness.robots_ttl", between(c.Politeness.RobotsTTL, time.Second, day))
	v.check("politeness.max_wait", between(c.Politeness.MaxWait, 0, 30*day))
	v.check("politeness.retries", between(c.Politeness.Retries, 0, 10))
	v.check("politeness.retry_delay", between(c.Politeness.RetryDelay, time.Millisecond, time.Hour))
	v.check("refresh.max_loss", between(c.Refresh.MaxLoss, 0, 1))
	v.check("refresh.grace", between(c.Refresh.Grace, 1, 1000))
	v.check("frontier.expected_urls", between(c.Frontier.ExpectedURLs, 1, 1_000_000_000))
	v.check("frontier.lease", between(c.Frontier.Lease, time.Second, day))
	v.check("fetch.workers", between(c.Fetch.Workers, 1, 10_000))
	v.check("fetch.timeout", between(c.Fetch.Timeout, time.Millisecond, day))
	v.check("fetch.max_body", between(c.Fetch.MaxBody, 1, 512<<20))
	v.check("fetch.max_redirects", between(c.Fetch.MaxRedirects, 0, 100))
	v.check("fetch.user_agent", header("User-Agent", c.Fetch.UserAgent))
	v.check("fetch.proxy", address(c.Fetch.Proxy, "http", "https", "socks5", "socks5h"))
	each(v, "fetch.hosts", c.Fetch.Hosts, Host.validate)
	if !c.Fetch.Cookies && slices.ContainsFunc(c.Fetch.Hosts, func(h Host) bool { return h.LoginForm != "" }) {
		v.check("fetch.cookies", errors.New("a login_form needs cookies"))
	}
	v.check("render.mode", oneOf(c.Render.Mode, "never", "auto", "always"))
	v.check("render.timeout", between(c.Render.Timeout, 100*time.Millisecond, time.Hour))
	v.check("render.wait_for", css(c.Render.WaitFor))
	v.check("render.tabs", between(c.Render.Tabs, 1, 64))
	v.check("extract.content", css(c.Extract.Content))
	v.check("extract.remove", css(c.Extract.Remove))
	each(v, "extract.sites", c.Extract.Sites, func(s Site) error {
		return cmp.Or(pattern(s.Match), css(s.Content), css(s.Remove))
	})
	for _, name := range slices.Sorted(maps.Keys(c.Extract.Fields)) {
		v.check("extract.fields", errorOf(selector.ParseField(c.Extract.Fields[name])))
	}
	v.check("text.language", errorOf(textproc.New(textproc.Options{Language: c.Text.Language})))
	v.check("text.stemmer", errorOf(textproc.New(textproc.Options{Stemmer: c.Text.Stemmer})))
	v.check("text.synonyms", errorOf(textproc.New(textproc.Options{Synonyms: c.Text.Synonyms})))
	v.check("dedup.method", oneOf(c.Dedup.Method, "verified", "minhash", "fuzzy-hamming"))
	v.check("dedup.look_alikes", oneOf(c.Dedup.LookAlikes, "keep", "drop"))
	v.check("dedup.threshold", between(c.Dedup.Threshold, 0.3, 1))
	v.check("dedup.min_jaccard", between(c.Dedup.MinJaccard, 0, 1))
	v.check("dedup.max_fuzzy_hamming", between(c.Dedup.MaxFuzzyHamming, 0, 2))
	v.check("dedup.shingle", errorOf(textproc.ParseShingling(c.Dedup.Shingle)))
	each(v, "dedup.prefer", c.Dedup.Prefer, pattern)
	each(v, "dedup.keep", c.Dedup.Keep, pattern)
	if c.Store.DB != "" && !isPostgresURL(c.Store.DB) {
		v.check("store.db", errors.New("expected a postgres:// URL, with any of @ : / ? # % in the password escaped"))
	}
	if c.Store.Data == "" {
		v.check("store.data", errors.New("expected a folder"))
	}
	v.check("passages.max_chars", between(c.Passages.MaxChars, 100, 1_000_000))
	c.Sync.validate(v)
	return v.first
}

// indexName is what all the engines take for one index.
var indexName = regexp.MustCompile(`^[a-zA-Z0-9][\w.-]{0,254}$`)

func (s Sync) validate(v *checker) {
	if s.Engine != "" {
		v.check("sync.engine", oneOf(s.Engine, "meilisearch", "opensearch", "elasticsearch"))
	}
	v.check("sync.url", address(s.URL, "http", "https"))
	if strings.ContainsAny(s.URL, "@?#") {
		v.check("sync.url", errors.New("expected the server's address alone. Put a key, or user:password, in the variable that sync.key_env names"))
	}
	if !indexName.MatchString(s.Index) {
		v.check("sync.index", fmt.Errorf("%q is no name of letters, digits, dots, dashes and underscores", s.Index))
	}
	v.check("sync.unit", oneOf(s.Unit, "passages", "pages"))
}

func oneOf(value string, allowed ...string) error {
	if last := len(allowed) - 1; !slices.Contains(allowed, value) {
		return fmt.Errorf("%q is not %s or %s", value, strings.Join(allowed[:last], ", "), allowed[last])
	}
	return nil
}

func pattern(p string) error { return errorOf(weburl.Compile(p)) }

func isPostgresURL(s string) bool {
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "postgres" || u.Scheme == "postgresql")
}

func css(s string) error {
	if s == "" {
		return nil
	}
	if _, err := cascadia.ParseGroup(s); err != nil {
		return fmt.Errorf("%q is not a CSS selector: %w", s, err)
	}
	return nil
}

// header and address do not repeat the value, which may hold a secret.
func header(name, value string) error {
	if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
		return fmt.Errorf("the header %q holds a character that HTTP does not allow", name)
	}
	return nil
}

func address(s string, schemes ...string) error {
	if s == "" {
		return nil
	}
	u, err := url.Parse(s)
	if err != nil || u.Host == "" || !slices.Contains(schemes, u.Scheme) {
		return fmt.Errorf("expected a URL with a host and one of the schemes %s", strings.Join(schemes, ", "))
	}
	return nil
}

func (h Host) validate() error {
	switch {
	case weburl.PatternHost(h.Host) == "":
		return errors.New("each entry needs a host, without wildcards")
	case strings.Contains(h.Host, "://") && !weburl.IsWeb(strings.ToLower(h.Host)):
		return errors.New("a host may start with http:// or https://, and with no other scheme")
	case h.LoginForm != "" && h.PasswordEnv == "":
		return errors.New("login_form needs password_env")
	case h.LoginForm == "" && (h.User == "") != (h.PasswordEnv == ""):
		return errors.New("user and password_env go together")
	case h.LoginForm == "" && h.User != "" && h.BearerEnv != "":
		return errors.New("give user or bearer_env, not both")
	}
	for name, value := range h.Headers {
		if err := header(name, value); err != nil {
			return err
		}
	}
	return h.validateLogin()
}

func (h Host) validateLogin() error {
	s := h.LoginSelectors
	if h.LoginForm == "" && (h.LoginCheck != "" || len(h.LoginFields) > 0 || s != LoginSelectors{}) {
		return errors.New("login_check, login_fields and login_selectors need login_form")
	}
	if strings.HasPrefix(strings.ToLower(h.Host), "https://") && strings.HasPrefix(strings.ToLower(h.LoginForm), "http://") {
		return errors.New("login_form is not encrypted, though the host starts with https://")
	}
	return cmp.Or(pageURL("login_form", h.LoginForm), pageURL("login_check", h.LoginCheck), css(s.Form), css(s.User), css(s.Password), css(s.Button))
}

func pageURL(key, s string) error {
	if s == "" {
		return nil
	}
	if u, err := url.Parse(s); err == nil && u.User == nil && address(s, "http", "https") == nil && errorOf(weburl.Resolver{}.Resolve("", s)) == nil {
		return nil
	}
	return fmt.Errorf("%s: expected a whole URL without a password, such as https://example.org/login", key)
}
